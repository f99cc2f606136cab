/** Puts Setpoint's own wording into the reader's language as it is shown. Whatever is recorded stays English. */
@NullMarked
package dev.setpoint.language;

import org.jspecify.annotations.NullMarked;
