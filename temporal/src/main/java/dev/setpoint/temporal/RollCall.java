package dev.setpoint.temporal;

import io.temporal.activity.ActivityInterface;
import io.temporal.activity.ActivityOptions;
import io.temporal.failure.ActivityFailure;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import java.time.Duration;

/** Asks whether any worker is alive on a queue. The server's own list of pollers keeps the dead for minutes, and drops the busy. */
@WorkflowInterface
public interface RollCall {
    @WorkflowMethod(name = "SetpointRollCall")
    boolean answered(String queue);

    @ActivityInterface
    interface Presence {
        boolean present();
    }

    final class Definition implements RollCall {
        private static final Duration PATIENCE = Duration.ofSeconds(6);

        @Override
        public boolean answered(String queue) {
            try {
                return Workflow.newActivityStub(
                                Presence.class,
                                ActivityOptions.newBuilder()
                                        .setTaskQueue(queue)
                                        .setScheduleToCloseTimeout(PATIENCE)
                                        .build())
                        .present();
            } catch (ActivityFailure silence) {
                return false;
            }
        }
    }
}
