/** The running app, and a browser that can reach nothing else. Only this package and the audits load Playwright. */
@NullMarked
package dev.setpoint.sensor.browser;

import org.jspecify.annotations.NullMarked;
