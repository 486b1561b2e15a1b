package org.pqtrust.hub.internal.web;

/** Writes what a browser is shown when its request fails. */
public interface ErrorPages {
    /**
     * Returns the page for a status.
     *
     * @param exchange the request, which may say what went wrong; its body need not have been read
     * @param reference what finds the request's line in the audit log; empty if it has none
     */
    Reply page(int status, Exchange exchange, String reference);
}
