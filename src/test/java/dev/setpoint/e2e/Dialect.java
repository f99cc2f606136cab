package dev.setpoint.e2e;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.Headers;
import dev.setpoint.control.Words;
import dev.setpoint.e2e.ApiServer.End;
import dev.setpoint.e2e.ApiServer.Refuse;
import dev.setpoint.e2e.ApiServer.Say;
import dev.setpoint.e2e.ApiServer.Use;
import dev.setpoint.journal.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Each provider's protocol, after its vendor's reference: what a request must keep to, and how replies and errors look. */
enum Dialect {
    ANTHROPIC("/v1/messages", "messages") {
        @Override
        void validate(Headers headers, JsonNode body) {
            assertThat(headers.getFirst("x-api-key")).isEqualTo(ApiServer.KEY);
            assertThat(headers.getFirst("anthropic-version")).isEqualTo("2023-06-01");
            fields(body, "model messages max_tokens stream", "system tools cache_control");
            assertThat(body.findValues("cache_control")).hasSizeLessThanOrEqualTo(4);
            body.path("tools")
                    .forEach(tool ->
                            assertThat(tool.at("/input_schema/type").asText()).isEqualTo("object"));
            List<String> open = List.of();
            for (JsonNode message : body.path("messages")) {
                JsonNode content = message.path("content");
                assertThat(message.path("role").asText()).isIn("user", "assistant");
                assertThat(content).isNotEmpty();
                assertThat(content.findValuesAsText("text")).noneMatch(String::isBlank);
                assertThat(content.valueStream()
                                .takeWhile(block -> block.has("tool_use_id"))
                                .map(block -> block.path("tool_use_id").asText()))
                        .containsExactlyElementsOf(open);
                open = content.findValuesAsText("id");
                assertThat(content.findValues("input")).hasSameSizeAs(open).allMatch(JsonNode::isObject);
                if (!open.isEmpty()) {
                    assertThat(content.at("/0/signature").asText()).isEqualTo(SIGNATURE);
                }
            }
            assertThat(last(body.path("messages")).path("role").asText()).isEqualTo("user");
        }

        @Override
        String stream(Say say, String id) {
            List<String> events = new ArrayList<>();
            events.add(json(
                    "{'type':'message_start','message':{'id':'m','role':'assistant','model':'m','content':[],'usage':{'input_tokens':%s,'cache_creation_input_tokens':100,'cache_read_input_tokens':200,'output_tokens':1}}}",
                    say.prompt() - 300));
            block(
                    events,
                    0,
                    json("{'type':'thinking','thinking':''}"),
                    json("{'type':'thinking_delta','thinking':'Hm.'}"),
                    json("{'type':'signature_delta','signature':%s}", SIGNATURE));
            events.add(json("{'type':'ping'}"));
            int index = 1;
            if (!say.text().isEmpty()) {
                block(
                        events,
                        index++,
                        json("{'type':'text','text':''}"),
                        halves(say.text(), "{'type':'text_delta','text':%s}"));
            }
            for (Use use : say.uses()) {
                block(
                        events,
                        index,
                        json("{'type':'tool_use','id':%s,'name':%s,'input':{}}", id + index, use.tool()),
                        halves(use.arguments(), "{'type':'input_json_delta','partial_json':%s}"));
                index++;
            }
            end(
                    events,
                    say,
                    json("{'type':'error','error':{'type':'overloaded_error','message':'Overloaded'}}"),
                    json(
                            "{'type':'message_delta','delta':{'stop_reason':%s},'usage':{'output_tokens':50}}",
                            word(say, "end_turn", "tool_use", "max_tokens", "refusal")),
                    json("{'type':'message_stop'}"));
            return events.stream()
                    .map(event -> "event: " + Json.lenient(event).path("type").asText() + "\ndata: " + event + "\n\n")
                    .collect(joining());
        }

        private void block(List<String> events, int index, String start, String... deltas) {
            events.add("{\"type\":\"content_block_start\",\"index\":" + index + ",\"content_block\":" + start + "}");
            Stream.of(deltas)
                    .forEach(delta -> events.add(
                            "{\"type\":\"content_block_delta\",\"index\":" + index + ",\"delta\":" + delta + "}"));
            events.add(json("{'type':'content_block_stop','index':%s}", index));
        }

        @Override
        Refuse overflow() {
            return error(
                    400,
                    "{'type':'error','error':{'type':'invalid_request_error','message':'prompt is too long: 210000 tokens > 200000 maximum'}}");
        }
    },

    OPENAI("/v1/chat/completions", "messages") {
        @Override
        void validate(Headers headers, JsonNode body) {
            assertThat(headers.getFirst("authorization")).isEqualTo("Bearer " + ApiServer.KEY);
            fields(body, "model messages stream stream_options", "tools max_completion_tokens");
            assertThat(body.at("/stream_options/include_usage").asBoolean()).isTrue();
            assertThat(body.path("tools").toString()).isNotEqualTo("[]");
            functions(body);
            List<String> open = new ArrayList<>();
            for (JsonNode message : body.path("messages")) {
                if (message.path("role").asText().equals("tool")) {
                    assertThat(open.remove(message.path("tool_call_id").asText()))
                            .isTrue();
                    assertThat(message.path("content").isTextual()).isTrue();
                } else {
                    assertThat(open).isEmpty();
                    assertThat(message.hasNonNull("content") || message.has("tool_calls"))
                            .isTrue();
                    open.addAll(message.findValuesAsText("id"));
                    assertThat(message.findValuesAsText("arguments"))
                            .allMatch(text -> Json.lenient(text).isObject());
                }
            }
            assertThat(open).isEmpty();
        }

        @Override
        String stream(Say say, String id) {
            List<String> deltas = new ArrayList<>(List.of(json("{'role':'assistant','content':null,'refusal':null}")));
            if (!say.text().isEmpty()) {
                deltas.addAll(
                        List.of(halves(say.text(), say.end() == End.REFUSAL ? "{'refusal':%s}" : "{'content':%s}")));
            }
            for (int i = 0; i < say.uses().size(); i++) {
                Use use = say.uses().get(i);
                deltas.add(json(
                        "{'tool_calls':[{'index':%s,'id':%s,'type':'function','function':{'name':%s,'arguments':''}}]}",
                        i, id + i, use.tool()));
                deltas.addAll(List.of(
                        halves(use.arguments(), "{'tool_calls':[{'index':" + i + ",'function':{'arguments':%s}}]}")));
            }
            List<String> events = new ArrayList<>();
            deltas.forEach(delta -> events.add(
                    "{\"id\":\"c\",\"choices\":[{\"index\":0,\"delta\":" + delta + ",\"finish_reason\":null}]}"));
            end(
                    events,
                    say,
                    json("{'error':{'message':'The server had an error','type':'server_error','code':null}}"),
                    json(
                            "{'choices':[{'index':0,'delta':{},'finish_reason':%s}]}",
                            word(say, "stop", "tool_calls", "length", "stop")),
                    json(
                            "{'choices':[],'usage':{'prompt_tokens':%s,'completion_tokens':50,'prompt_tokens_details':{'cached_tokens':200}}}",
                            say.prompt()),
                    "[DONE]");
            return sse(events);
        }

        @Override
        Refuse overflow() {
            return error(
                    400,
                    "{'error':{'message':'Too many tokens.','type':'invalid_request_error','code':'context_length_exceeded'}}");
        }
    },

    GEMINI("/v1beta/models/[\\w.-]+:streamGenerateContent\\?alt=sse", "contents") {
        @Override
        void validate(Headers headers, JsonNode body) {
            assertThat(headers.getFirst("x-goog-api-key")).isEqualTo(ApiServer.KEY);
            fields(body, "contents", "model systemInstruction tools toolConfig generationConfig safetySettings");
            List<String> open = List.of();
            for (JsonNode content : body.path("contents")) {
                assertThat(content.path("role").asText()).isIn("user", "model");
                assertThat(content.path("parts")).isNotEmpty();
                assertThat(content.findValues("functionResponse").stream()
                                .map(part -> part.path("name").asText()))
                        .as("one content answers all the calls of the one before")
                        .containsExactlyElementsOf(open);
                open = content.findValues("functionCall").stream()
                        .map(part -> part.path("name").asText())
                        .toList();
                content.findParents("functionCall").stream()
                        .limit(1)
                        .forEach(
                                part -> assertThat(part.path("thoughtSignature").asText())
                                        .isEqualTo(SIGNATURE));
            }
            assertThat(last(body.path("contents")).path("role").asText()).isEqualTo("user");
        }

        @Override
        String stream(Say say, String id) {
            boolean garbled = say.end() == End.WHOLE && say.uses().stream().anyMatch(use -> !readable(use));
            List<String> parts =
                    new ArrayList<>(say.text().isEmpty() ? List.of() : List.of(halves(say.text(), "{'text':%s}")));
            List<String> calls = new ArrayList<>();
            say.uses().stream()
                    .filter(Dialect::readable)
                    .forEach(use -> calls.add(json(
                            "{'functionCall':{'name':%s,'args':%s}"
                                    + (calls.isEmpty() ? ",'thoughtSignature':'" + SIGNATURE + "'}" : "}"),
                            use.tool(),
                            Json.lenient(use.arguments()))));
            if (!calls.isEmpty()) {
                parts.add(String.join(",", calls));
            }
            List<String> events = new ArrayList<>();
            parts.forEach(part ->
                    events.add("{\"candidates\":[{\"content\":{\"role\":\"model\",\"parts\":[" + part + "]}}]}"));
            String content =
                    garbled || say.end() == End.REFUSAL ? "" : "'content':{'role':'model','parts':[{'text':''}]},";
            end(
                    events,
                    say,
                    json("{'error':{'code':503,'message':'The model is overloaded.','status':'UNAVAILABLE'}}"),
                    json(
                            "{'candidates':[{" + content
                                    + "'finishReason':%s}],'usageMetadata':{'promptTokenCount':%s,'cachedContentTokenCount':200,'candidatesTokenCount':30,'thoughtsTokenCount':20,'totalTokenCount':%s}}",
                            garbled ? "MALFORMED_FUNCTION_CALL" : word(say, "STOP", "STOP", "MAX_TOKENS", "SAFETY"),
                            say.prompt(),
                            say.prompt() + 50));
            return sse(events);
        }

        @Override
        Refuse overflow() {
            return error(
                    400,
                    "{'error':{'code':400,'message':'The input token count (1200000) exceeds the maximum number of tokens allowed (1048576).','status':'INVALID_ARGUMENT'}}");
        }
    },

    OLLAMA("/api/chat", "messages") {
        @Override
        void validate(Headers headers, JsonNode body) {
            assertThat(headers.getFirst("authorization"))
                    .as("no other vendor's key")
                    .isNull();
            fields(body, "model messages stream options", "tools truncate");
            assertThat(body.at("/options/num_ctx").asInt()).isPositive();
            functions(body);
            assertThat(body.path("messages").findValues("arguments")).allMatch(JsonNode::isObject);
            body.path("messages")
                    .forEach(message ->
                            assertThat(message.path("role").asText()).isIn("system", "user", "assistant", "tool"));
        }

        @Override
        String stream(Say say, String id) {
            if (say.end() == End.WHOLE && say.uses().stream().anyMatch(use -> !readable(use))) {
                return json("{'error':'error parsing tool call: unexpected end of JSON input'}\n");
            }
            List<String> events = new ArrayList<>(List.of(
                    halves(say.text(), "{'model':'m','message':{'role':'assistant','content':%s},'done':false}")));
            say.uses().stream()
                    .filter(Dialect::readable)
                    .forEach(use -> events.add(json(
                            "{'model':'m','message':{'role':'assistant','content':'','tool_calls':[{'function':{'name':%s,'arguments':%s}}]},'done':false}",
                            use.tool(), Json.lenient(use.arguments()))));
            end(
                    events,
                    say,
                    json("{'error':'an error was encountered while running the model'}"),
                    json(
                            "{'model':'m','message':{'role':'assistant','content':''},'done':true,'done_reason':%s,'prompt_eval_count':%s,'eval_count':50}",
                            word(say, "stop", "stop", "length", "stop"), say.prompt()));
            return String.join("\n", events) + "\n";
        }

        @Override
        Refuse overflow() {
            return error(400, "{'error':'the input length exceeds the context length'}");
        }
    };

    private static final String SIGNATURE = "c2lnbmVk";

    private final String path;
    final String history;

    Dialect(String path, String history) {
        this.path = path;
        this.history = history;
    }

    static Dialect at(String path) {
        return Stream.of(values())
                .filter(dialect -> path.matches(dialect.path))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no API is at " + path));
    }

    abstract void validate(Headers headers, JsonNode body);

    abstract String stream(Say say, String id);

    abstract Refuse overflow();

    Refuse refusal(int status, String retryAfter) {
        return new Refuse(
                status, json(this == OLLAMA ? "{'error':'Not now.'}" : "{'error':{'message':'Not now.'}}"), retryAfter);
    }

    String model() {
        return Words.label(this) + "/scripted";
    }

    static Refuse error(int status, String body) {
        return new Refuse(status, json(body), "");
    }

    private static String json(String template, Object... values) {
        return template.replace('\'', '"')
                .formatted(Stream.of(values).map(Json::text).toArray());
    }

    private static String[] halves(String text, String template) {
        return new String[] {
            json(template, text.substring(0, text.length() / 2)), json(template, text.substring(text.length() / 2))
        };
    }

    private static String sse(List<String> events) {
        return events.stream().map(event -> "data: " + event + "\n\n").collect(joining());
    }

    private static void end(List<String> events, Say say, String error, String... closing) {
        events.addAll(say.end() == End.CUT ? List.of() : say.end() == End.ERROR ? List.of(error) : List.of(closing));
    }

    private static String word(Say say, String said, String called, String limit, String refusal) {
        return say.end() == End.LIMIT
                ? limit
                : say.end() == End.REFUSAL ? refusal : say.uses().isEmpty() ? said : called;
    }

    private static boolean readable(Use use) {
        return Json.lenient(use.arguments()).isObject();
    }

    private static JsonNode last(JsonNode list) {
        return list.path(list.size() - 1);
    }

    private static void fields(JsonNode body, String required, String optional) {
        assertThat(body.propertyStream().map(Map.Entry::getKey))
                .contains(required.split(" "))
                .isSubsetOf((required + " " + optional).split(" "));
    }

    private static void functions(JsonNode body) {
        body.path("tools")
                .forEach(tool -> assertThat(tool.path("type").asText() + " "
                                + tool.at("/function/parameters/type").asText())
                        .isEqualTo("function object"));
    }
}
