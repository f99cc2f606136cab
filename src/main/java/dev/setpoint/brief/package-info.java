/** What each role is told. The wording lives in resource files; a brief never inherits a transcript. */
@NullMarked
package dev.setpoint.brief;

import org.jspecify.annotations.NullMarked;
