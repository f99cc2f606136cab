package dev.setpoint.temporal;

import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Json;
import dev.setpoint.workflow.Note;
import dev.setpoint.workflow.Witness;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.temporal.api.common.v1.WorkflowExecution;
import io.temporal.api.enums.v1.PendingActivityState;
import io.temporal.api.enums.v1.WorkflowIdReusePolicy;
import io.temporal.api.workflow.v1.PendingActivityInfo;
import io.temporal.api.workflowservice.v1.DescribeWorkflowExecutionRequest;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowExecutionAlreadyStarted;
import io.temporal.client.WorkflowOptions;
import io.temporal.client.WorkflowServiceException;
import io.temporal.worker.WorkerFactory;
import io.temporal.worker.WorkerOptions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** A run's connection to the server, which rides out a restart of it. */
final class Link implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(5);
    private static final Set<Status.Code> LASTING =
            Set.of(Status.Code.UNAUTHENTICATED, Status.Code.PERMISSION_DENIED, Status.Code.INVALID_ARGUMENT);

    private final WorkflowClient client;
    private final String queue;
    private final BooleanSupplier cancelled;
    private final WorkerFactory workflows;
    private final AtomicLong downSince = new AtomicLong();

    Link(WorkflowClient client, String run, BooleanSupplier cancelled) {
        this.client = client;
        this.queue = "setpoint/" + run;
        this.cancelled = cancelled;
        this.workflows = WorkerFactory.newInstance(client);
        workflows
                .newWorker(
                        queue,
                        WorkerOptions.newBuilder()
                                // A killed process leaves tasks on a queue of its own, and the next waits that long for
                                // them.
                                .setStickyQueueScheduleToStartTimeout(Duration.ofSeconds(1))
                                // On a busy machine, loading classes looks like a deadlock.
                                .setDefaultDeadlockDetectionTimeout(
                                        Duration.ofMinutes(1).toMillis())
                                .build())
                .registerWorkflowImplementationTypes(Step.Definition.class, RollCall.Definition.class);
        workflows.start();
    }

    /** The same in every process that works on the run. */
    String id(String key, String request) {
        return queue + "/" + key.substring(0, Math.min(key.length(), 80)) + "/"
                + Json.hash(List.of(key, request)).substring(0, 16);
    }

    /** Does nothing if that step is under way, or has its result. */
    void start(String id, Ticket ticket, Witness witness) {
        call(witness, () -> {
            try {
                return WorkflowClient.start(
                        client.newWorkflowStub(Step.class, options(id).build())::take, ticket);
            } catch (WorkflowExecutionAlreadyStarted earlier) {
                return earlier.getExecution();
            }
        });
    }

    CompletableFuture<Receipt> result(String id) {
        return client.newUntypedWorkflowStub(id).getResultAsync(Receipt.class);
    }

    CompletableFuture<Boolean> rollCall(Need need, Witness witness) {
        return call(
                witness,
                () -> WorkflowClient.execute(
                        client.newWorkflowStub(
                                RollCall.class,
                                options(queue + "/roll-call/" + UUID.randomUUID())
                                        .setWorkflowExecutionTimeout(Duration.ofMinutes(1))
                                        .build())::answered,
                        need.rollQueue()));
    }

    /**
     * Where a step is.
     *
     * @param waiting whether no worker has it now
     * @param pulse the last heartbeat of any attempt
     */
    record Standing(boolean waiting, Optional<Need> need, Optional<Pulse> pulse) {}

    /** Nothing if the server knows no such step. */
    Optional<Standing> describe(String id, Witness witness) {
        return unlessUnknown(witness, () -> {
            Optional<PendingActivityInfo> activity = client
                    .getWorkflowServiceStubs()
                    .blockingStub()
                    .describeWorkflowExecution(DescribeWorkflowExecutionRequest.newBuilder()
                            .setNamespace(client.getOptions().getNamespace())
                            .setExecution(WorkflowExecution.newBuilder().setWorkflowId(id))
                            .build())
                    .getPendingActivitiesList()
                    .stream()
                    .findFirst();
            return new Standing(
                    activity.filter(one -> one.getState() == PendingActivityState.PENDING_ACTIVITY_STATE_SCHEDULED)
                            .isPresent(),
                    activity.map(one -> new Need(one.getActivityOptions()
                                    .getTaskQueue()
                                    .getName()
                                    .replaceFirst(".*/", "")))
                            .filter(need -> !need.name().isEmpty()),
                    activity.filter(PendingActivityInfo::hasHeartbeatDetails)
                            .map(one -> client.getOptions()
                                    .getDataConverter()
                                    .fromPayloads(
                                            0, Optional.of(one.getHeartbeatDetails()), Pulse.class, Pulse.class)));
        });
    }

    void cancel(String id, Witness witness) {
        unlessUnknown(witness, () -> {
            client.newWorkflowStub(Step.class, id).withdraw();
            return id;
        });
    }

    /** Cancels every step of the run, whichever process started it, and waits until Temporal has passed that on. */
    void cancelAll(Witness witness) {
        List<String> open = call(
                witness,
                () -> client.listExecutions("TaskQueue = '" + queue
                                + "' AND WorkflowType = 'SetpointStep' AND ExecutionStatus = 'Running'")
                        .map(step -> step.getExecution().getWorkflowId())
                        .toList());
        open.forEach(id -> cancel(id, witness));
        CompletableFuture.allOf(open.stream().map(this::result).toArray(CompletableFuture[]::new))
                .handle((none, failure) -> true)
                .completeOnTimeout(false, 3, TimeUnit.SECONDS)
                .join();
    }

    private WorkflowOptions.Builder options(String id) {
        return WorkflowOptions.newBuilder()
                .setWorkflowId(id)
                .setTaskQueue(queue)
                .setWorkflowIdReusePolicy(WorkflowIdReusePolicy.WORKFLOW_ID_REUSE_POLICY_ALLOW_DUPLICATE_FAILED_ONLY)
                // A run that is never resumed must not stay open for ever.
                .setWorkflowExecutionTimeout(Duration.ofDays(30))
                .setDisableEagerExecution(false);
    }

    private <T> Optional<T> unlessUnknown(Witness witness, Supplier<T> request) {
        return call(witness, () -> {
            try {
                return Optional.of(request.get());
            } catch (RuntimeException e) {
                if (Status.fromThrowable(e).getCode() == Status.Code.NOT_FOUND) {
                    return Optional.empty();
                }
                throw e;
            }
        });
    }

    private <T> T call(Witness witness, Supplier<T> request) {
        while (true) {
            try {
                T answer = request.get();
                downSince.set(0);
                return answer;
            } catch (StatusRuntimeException | WorkflowServiceException e) {
                long now = System.currentTimeMillis();
                long since = downSince.updateAndGet(earlier -> earlier == 0 ? now : earlier);
                if (cancelled.getAsBoolean()) {
                    throw Reason.CANCELLED.halt(
                            "Cancelled. Temporal doesn't answer, so workers stop only when they notice that too.");
                }
                if (now - since > PATIENCE.toMillis()
                        || LASTING.contains(Status.fromThrowable(e).getCode())) {
                    throw Reason.NO_SERVER.halt("Temporal can't be used (" + Server.cause(e)
                            + "). Nothing is lost: mend that, then resume.");
                }
                witness.note(
                        "server/" + since,
                        new Note.Notice("Temporal doesn't answer. The run waits for it, for up to "
                                + Words.duration(PATIENCE.toMillis()) + "."));
                LockSupport.parkNanos(500_000_000);
            }
        }
    }

    @Override
    public void close() {
        workflows.shutdownNow();
        client.getWorkflowServiceStubs().shutdownNow();
    }
}
