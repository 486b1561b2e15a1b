package org.pqtrust.store.internal.shared;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.time.Clock;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.pqtrust.core.internal.shared.Der;
import org.pqtrust.core.internal.shared.Providers;
import org.pqtrust.store.StateStore;

/**
 * A store that hands a pending login to its caller as a sealed ticket, where another store would keep it. Logins that nobody finishes
 * then cost no memory. Replay records and all other values go to the store behind it.
 *
 * <p>A ticket is the base64url of a random salt, and of its expiry and value under AES-256-GCM. Each ticket has a key of its own, the
 * HMAC-SHA-256 of its salt under the secret, so that one secret serves any number of tickets.
 */
public record SealingStore(StateStore behind, SecretKey secret, Clock clock) implements StateStore {
    private static final int SALT_BYTES = 16;
    private static final int TAG_BYTES = 16;

    /** Keeps the keys of tickets apart from whatever else is derived from the secret. */
    private static final byte[] LABEL = "ticket 1\0".getBytes(UTF_8);

    /** Returns a ticket that opens only for the same context, and only for its lifetime. */
    public String seal(String context, String value, Duration lifetime) {
        byte[] salt = Providers.randomBytes(SALT_BYTES);
        byte[] text = value.getBytes(UTF_8);
        byte[] plain = ByteBuffer.allocate(Long.BYTES + text.length)
                .putLong(clock.millis() + lifetime.toMillis())
                .put(text)
                .array();
        try {
            byte[] sealed = cipher(Cipher.ENCRYPT_MODE, salt, context).doFinal(plain);
            return Base64.getUrlEncoder().withoutPadding().encodeToString(Der.concat(salt, sealed));
        } catch (GeneralSecurityException e) {
            throw unsupported(e);
        }
    }

    /** Returns a ticket's value, or nothing if the ticket is altered, expired, or for another context. */
    public Optional<String> open(String context, String ticket) {
        try {
            byte[] bytes = Base64.getUrlDecoder().decode(ticket);
            if (bytes.length < SALT_BYTES + Long.BYTES + TAG_BYTES) {
                return Optional.empty();
            }
            ByteBuffer plain = ByteBuffer.wrap(cipher(Cipher.DECRYPT_MODE, Arrays.copyOf(bytes, SALT_BYTES), context)
                    .doFinal(bytes, SALT_BYTES, bytes.length - SALT_BYTES));
            return clock.millis() < plain.getLong()
                    ? Optional.of(UTF_8.decode(plain).toString())
                    : Optional.empty();
        } catch (IllegalArgumentException | AEADBadTagException notOurs) {
            return Optional.empty();
        } catch (GeneralSecurityException e) {
            throw unsupported(e);
        }
    }

    @Override
    public void put(String key, String value, Duration lifetime) {
        behind.put(key, value, lifetime);
    }

    @Override
    public Optional<String> get(String key) {
        return behind.get(key);
    }

    @Override
    public boolean claim(String key, Duration lifetime) {
        return behind.claim(key, lifetime);
    }

    private Cipher cipher(int mode, byte[] salt, String context) throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(secret);
        mac.update(LABEL);
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        // The key seals one value only, so a constant nonce is safe.
        cipher.init(
                mode, new SecretKeySpec(mac.doFinal(salt), "AES"), new GCMParameterSpec(TAG_BYTES * 8, new byte[12]));
        cipher.updateAAD(context.getBytes(UTF_8));
        return cipher;
    }

    private static IllegalStateException unsupported(GeneralSecurityException cause) {
        return new IllegalStateException("This Java runtime has no AES-GCM or no HMAC-SHA-256", cause);
    }
}
