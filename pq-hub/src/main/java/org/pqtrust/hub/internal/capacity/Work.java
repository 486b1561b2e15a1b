package org.pqtrust.hub.internal.capacity;

/** A number of requests, each a TLS handshake, and the signatures that they make and check. */
public record Work(long requests, long samlSign, long samlVerify, long jwtSign, long jwtVerify) {
    static final Work NONE = new Work(0, 0, 0, 0, 0);

    Work plus(Work each, long times) {
        return new Work(
                Math.addExact(requests, each.requests * times),
                Math.addExact(samlSign, each.samlSign * times),
                Math.addExact(samlVerify, each.samlVerify * times),
                Math.addExact(jwtSign, each.jwtSign * times),
                Math.addExact(jwtVerify, each.jwtVerify * times));
    }
}
