/** The dashboard: a front over the service, on loopback, that shows projections of journals. */
@NullMarked
package dev.setpoint.web;

import org.jspecify.annotations.NullMarked;
