package dev.setpoint.temporal;

import io.temporal.activity.ActivityCancellationType;
import io.temporal.activity.ActivityInterface;
import io.temporal.activity.ActivityOptions;
import java.time.Duration;
import io.temporal.common.RetryOptions;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
/** The workflow of one step. It runs in the run's own process, so a worker has only activities. */
@WorkflowInterface
public interface Step {
    int MOST_ATTEMPTS = 5;

    /** The type of a failure that another attempt would repeat. Its detail is a {@link Stop}. */
    String HALT = "Halt";

    @WorkflowMethod(name = "SetpointStep")
    Receipt take(Ticket ticket);

    @ActivityInterface
    interface Work {
        Receipt carryOut(Ticket ticket);
    }

    final class Definition implements Step {
        @Override
        public Receipt take(Ticket ticket) {
            return Workflow.newActivityStub(
                            Work.class,
                            ActivityOptions.newBuilder()
                                    .setTaskQueue(ticket.queue())
                                    .setStartToCloseTimeout(Duration.ofMillis(ticket.limitMillis()))
                                    .setHeartbeatTimeout(Duration.ofMillis(ticket.silenceMillis()))
                                    .setRetryOptions(RetryOptions.newBuilder()
                                            .setMaximumAttempts(MOST_ATTEMPTS)
                                            .build())
                                    // A turn that is stopped still hands back its files.
                                    .setCancellationType(ActivityCancellationType.WAIT_CANCELLATION_COMPLETED)
                                    .build())
                    .carryOut(ticket);
        }
    }
}
