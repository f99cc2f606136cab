package dev.setpoint.e2e;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Tag;

/** A test that takes seconds and is off its feature's main path. It runs only with {@code -Dall}. */
@Tag("slow")
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@interface Slow {}
