package org.pqtrust.benchmarks.primitives;

import java.lang.reflect.Method;
import java.security.KeyPair;
import java.security.PrivateKey;
import java.security.PublicKey;
import javax.crypto.SecretKey;
import org.pqtrust.core.internal.shared.Encapsulation;

/** The JDK's ML-KEM for one key pair, by reflection because Java 17 lacks {@code javax.crypto.KEM}. */
final class JdkKem {
    private final Object encapsulator;
    private final Object decapsulator;
    private final Method encapsulate;
    private final Method decapsulate;
    private final Method secret;
    private final Method ciphertext;

    JdkKem(KeyPair keys) throws ReflectiveOperationException {
        Class<?> api = Class.forName("javax.crypto.KEM");
        Object kem = api.getMethod("getInstance", String.class).invoke(null, "ML-KEM");
        encapsulator = api.getMethod("newEncapsulator", PublicKey.class).invoke(kem, keys.getPublic());
        decapsulator = api.getMethod("newDecapsulator", PrivateKey.class).invoke(kem, keys.getPrivate());
        encapsulate = encapsulator.getClass().getMethod("encapsulate");
        decapsulate = decapsulator.getClass().getMethod("decapsulate", byte[].class);
        secret = encapsulate.getReturnType().getMethod("key");
        ciphertext = encapsulate.getReturnType().getMethod("encapsulation");
    }

    Encapsulation encapsulate() throws ReflectiveOperationException {
        Object result = encapsulate.invoke(encapsulator);
        return new Encapsulation(((SecretKey) secret.invoke(result)).getEncoded(), (byte[]) ciphertext.invoke(result));
    }

    byte[] decapsulate(byte[] sent) throws ReflectiveOperationException {
        return ((SecretKey) decapsulate.invoke(decapsulator, (Object) sent)).getEncoded();
    }
}
