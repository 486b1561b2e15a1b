package org.pqtrust.hub.internal.web;

import java.util.Set;
import java.util.function.Function;

/**
 * What answers one path.
 *
 * @param machine whether programs call it, and not browsers; its failures are then JSON
 */
public record Route(Set<String> methods, boolean machine, Function<Exchange, Reply> action) {
    public static final Set<String> GET = Set.of("GET");
    public static final Set<String> POST = Set.of("POST");
    public static final Set<String> BOTH = Set.of("GET", "POST");
}
