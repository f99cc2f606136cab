package dev.setpoint.temporal;

import io.temporal.activity.ActivityCancellationType;
import io.temporal.activity.ActivityInterface;
import io.temporal.activity.ActivityOptions;
import io.temporal.common.RetryOptions;
import io.temporal.workflow.Async;
import io.temporal.workflow.CancellationScope;
import io.temporal.workflow.CompletablePromise;
import io.temporal.workflow.Promise;
import io.temporal.workflow.SignalMethod;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import java.time.Duration;

/** The workflow of one step. It runs in the run's own process, so a worker has only activities. */
@WorkflowInterface
public interface Step {
    int MOST_ATTEMPTS = 5;

    /** The type of a failure that another attempt would repeat. Its detail is a {@link Stop}. */
    String HALT = "Halt";

    @WorkflowMethod(name = "SetpointStep")
    Receipt take(Ticket ticket);

    /** Cancels the activity. To cancel the workflow would also drop the files that a stopped turn hands back. */
    @SignalMethod
    void withdraw();

    @ActivityInterface
    interface Work {
        Receipt carryOut(Ticket ticket);
    }

    final class Definition implements Step {
        private final CompletablePromise<Boolean> withdrawn = Workflow.newPromise();

        @Override
        public Receipt take(Ticket ticket) {
            CompletablePromise<Receipt> receipt = Workflow.newPromise();
            CancellationScope attempts = Workflow.newCancellationScope(
                    () -> receipt.completeFrom(Async.function(work(ticket)::carryOut, ticket)));
            attempts.run();
            Promise.anyOf(receipt, withdrawn).get();
            if (!receipt.isCompleted()) {
                attempts.cancel();
            }
            return receipt.get();
        }

        @Override
        public void withdraw() {
            withdrawn.complete(true);
        }

        private static Work work(Ticket ticket) {
            return Workflow.newActivityStub(
                    Work.class,
                    ActivityOptions.newBuilder()
                            .setTaskQueue(ticket.queue())
                            .setStartToCloseTimeout(Duration.ofMillis(ticket.limitMillis()))
                            .setHeartbeatTimeout(Duration.ofMillis(ticket.silenceMillis()))
                            .setRetryOptions(RetryOptions.newBuilder()
                                    .setMaximumAttempts(MOST_ATTEMPTS)
                                    .build())
                            .setCancellationType(ActivityCancellationType.WAIT_CANCELLATION_COMPLETED)
                            .build());
        }
    }
}
