package org.pqtrust.saml.internal.model;

/** An ArtifactResolve. */
public record ArtifactQuery(Header header, String artifact) {}
