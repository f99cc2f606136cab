package dev.setpoint.temporal;

import io.temporal.worker.tuning.ActivitySlotInfo;
import io.temporal.worker.tuning.CompositeTuner;
import io.temporal.worker.tuning.FixedSizeSlotSupplier;
import io.temporal.worker.tuning.SlotMarkUsedContext;
import io.temporal.worker.tuning.SlotPermit;
import io.temporal.worker.tuning.SlotReleaseContext;
import io.temporal.worker.tuning.SlotReserveContext;
import io.temporal.worker.tuning.SlotSupplier;
import io.temporal.worker.tuning.SlotSupplierFuture;
import io.temporal.worker.tuning.WorkerTuner;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** The steps that a worker takes from one queue at once. A turn's slot is free when its agent ends, before its files have travelled. */
final class Slots implements SlotSupplier<ActivitySlotInfo> {
    private final FixedSizeSlotSupplier<ActivitySlotInfo> permits;
    private final AtomicInteger freedEarly = new AtomicInteger();

    Slots(int count) {
        this.permits = new FixedSizeSlotSupplier<>(count);
    }

    /** A worker has only activities. */
    WorkerTuner tuner() {
        return new CompositeTuner(
                new FixedSizeSlotSupplier<>(2), this, new FixedSizeSlotSupplier<>(1), new FixedSizeSlotSupplier<>(1));
    }

    /** At most once for each step. */
    void freeEarly() {
        freedEarly.incrementAndGet();
        permits.releaseSlot(null);
    }

    @Override
    public void releaseSlot(SlotReleaseContext<ActivitySlotInfo> context) {
        if (freedEarly.getAndUpdate(count -> Math.max(0, count - 1)) == 0) {
            permits.releaseSlot(context);
        }
    }

    @Override
    public SlotSupplierFuture reserveSlot(SlotReserveContext<ActivitySlotInfo> context) throws Exception {
        return permits.reserveSlot(context);
    }

    @Override
    public Optional<SlotPermit> tryReserveSlot(SlotReserveContext<ActivitySlotInfo> context) {
        return permits.tryReserveSlot(context);
    }

    @Override
    public void markSlotUsed(SlotMarkUsedContext<ActivitySlotInfo> context) {
        permits.markSlotUsed(context);
    }
}
