/** Where pending logins and replay records are kept. */
@SuppressWarnings("module") // The modules that it exports to are built after it.
module org.pqtrust.store {
    requires transitive java.sql;
    requires transitive org.pqtrust.core;

    exports org.pqtrust.store;
    exports org.pqtrust.store.internal.shared to
            org.pqtrust.fido,
            org.pqtrust.hub,
            org.pqtrust.saml,
            org.pqtrust.saml.servlet;
}
