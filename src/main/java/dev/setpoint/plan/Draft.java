package dev.setpoint.plan;

/**
 * A planner's plan of sound structure, with what the rules ask about it.
 *
 * @param earlier empty if there is none
 */
record Draft(Plan plan, Plan earlier, Rules.Context context, Outline outline, Graph graph) {
    boolean isFirst() {
        return context.earlier() == null;
    }

    boolean isFull() {
        return context.depth() == Depth.FULL;
    }

    boolean exists(String locator) {
        return context.sizes().containsKey(Locator.of(locator).path());
    }

    boolean isNeeded(Subgoal leaf) {
        return graph.leaves().stream().anyMatch(other -> graph.needs(other.id()).contains(leaf.id()));
    }
}
