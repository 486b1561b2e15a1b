package org.pqtrust.xmldsig.internal.dropin;

import java.security.Provider;
import java.security.Security;
import java.util.function.Supplier;
import javax.xml.crypto.dsig.XMLSignatureFactory;
import javax.xml.crypto.dsig.keyinfo.KeyInfoFactory;

/** Offers the DOM signature factory, in front of the provider that offered it before. It offers nothing else. */
public final class Jsr105Provider extends Provider {
    private static final long serialVersionUID = 1L;

    private Jsr105Provider(Provider stock) {
        super("PqTrustXMLDSig", "1", "Post-quantum signature methods in front of " + stock.getName());
        offer("XMLSignatureFactory", () -> new Jsr105Factory(XMLSignatureFactory.getInstance("DOM", stock)));
        offer("KeyInfoFactory", () -> KeyInfoFactory.getInstance("DOM", stock));
    }

    public static void install() {
        Security.insertProviderAt(
                new Jsr105Provider(XMLSignatureFactory.getInstance("DOM").getProvider()), 1);
    }

    private void offer(String type, Supplier<Object> factory) {
        putService(new Service(this, type, "DOM", Jsr105Provider.class.getName(), null, null) {
            @Override
            public Object newInstance(Object parameter) {
                return factory.get();
            }
        });
    }
}
