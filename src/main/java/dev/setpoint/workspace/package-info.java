/**
 * Git, the sandbox and processes. Trees are git hashes in a private store. Only {@code Delivery} and
 * {@code Application} write to the user's repository, and git never runs outside the sandbox on a repository that an agent could configure.
 */
@NullMarked
package dev.setpoint.workspace;

import org.jspecify.annotations.NullMarked;
