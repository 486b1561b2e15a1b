package org.pqtrust.hub.internal.web;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import org.bouncycastle.util.IPAddress;

/**
 * Limits each client's rate of requests on this node, with the generic cell rate algorithm. A client may send five
 * seconds' worth of requests in a burst.
 */
final class RateLimit {
    private static final Pattern BRACKETS_AND_ZONE = Pattern.compile("^\\[|]$|%.*");
    private static final long BURST_NANOS = TimeUnit.SECONDS.toNanos(5);

    /** A client's entry takes about 200 bytes, so the table stays within a fortieth of the heap. */
    private static final int HEAP_BYTES_A_CLIENT = 8 << 10;

    /** For each client, the time by which its requests so far would have arrived at exactly the allowed rate. */
    private final Cache<String, AtomicLong> due = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(Runtime.getRuntime().maxMemory() / HEAP_BYTES_A_CLIENT)
            .expireAfterAccess(Duration.ofSeconds(10))
            .build();

    boolean admits(String client, int perSecond, long nowNanos) {
        long cost = TimeUnit.SECONDS.toNanos(1) / perSecond;
        AtomicLong time = due.get(client, absent -> new AtomicLong(nowNanos));
        long before = time.getAndUpdate(
                last -> last + cost - nowNanos > BURST_NANOS ? last : (last - nowNanos > 0 ? last : nowNanos) + cost);
        return before + cost - nowNanos <= BURST_NANOS;
    }

    /**
     * Returns the key under which an address is counted. IPv6 addresses are counted by their /64, because one
     * subscriber has a whole such network.
     */
    static String keyOf(String address) {
        String bare = BRACKETS_AND_ZONE.matcher(address).replaceAll("");
        if (!IPAddress.isValidIPv6(bare)) {
            return bare;
        }
        try {
            byte[] bytes = InetAddress.getByName("[" + bare + "]").getAddress();
            return HexFormat.of().formatHex(bytes, 0, Math.min(8, bytes.length));
        } catch (UnknownHostException e) {
            return bare;
        }
    }
}
