package dev.setpoint.agent.api;

/** What comes of a request. */
sealed interface Outcome permits Reply, Failure {}
