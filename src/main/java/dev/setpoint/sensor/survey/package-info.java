/** Identifies a project from its paths and a few manifests, with no model. */
@NullMarked
package dev.setpoint.sensor.survey;

import org.jspecify.annotations.NullMarked;
