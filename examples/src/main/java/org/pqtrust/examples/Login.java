package org.pqtrust.examples;

import java.nio.file.Path;
import org.pqtrust.saml.BrowserMessage;
import org.pqtrust.saml.LoginRequest;
import org.pqtrust.saml.VerifiedLogin;

/** Plays the browser between {@link Sp} and {@link Idp}. The argument is a folder from {@code pqtrust demo --out}. */
public final class Login {
    private Login() {}

    /** Logs one user in and prints the result. */
    public static void main(String[] args) {
        System.out.println(run(Path.of(args.length > 0 ? args[0] : "keys")));
    }

    static String run(Path keys) {
        Sp sp = new Sp(keys);
        LoginRequest request = sp.start();
        BrowserMessage response = new Idp(keys).login(request.message().fields(), "alice");
        VerifiedLogin login = sp.finish(response.fields(), request.state());
        return login.nameId() + " " + login.attributes() + ", signed " + login.signatureProtection() + ", encrypted "
                + login.encryptionProtection().orElseThrow();
    }
}
