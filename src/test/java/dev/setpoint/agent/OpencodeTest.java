package dev.setpoint.agent;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OpencodeTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ollama/qwen3      | ''
            openai/gpt-5      | OPENAI_API_KEY
            google/flash      | GEMINI_API_KEY
            togetherai/x      | TOGETHER_API_KEY
            amazon-bedrock/x  | AWS_PROFILE
            ''                | OPENAI_API_KEY GEMINI_API_KEY TOGETHER_API_KEY
            """)
    void getsOnlyTheKeyOfItsModelsProvider(String model, String keys) {
        assertThat(Stream.of("OPENAI_API_KEY", "GEMINI_API_KEY", "TOGETHER_API_KEY", "AWS_PROFILE", "STRIPE_API_KEY")
                        .filter(variable -> Opencode.opens(variable, model))
                        .collect(joining(" ")))
                .isEqualTo(keys);
    }
}
