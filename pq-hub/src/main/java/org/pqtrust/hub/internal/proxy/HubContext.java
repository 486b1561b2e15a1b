package org.pqtrust.hub.internal.proxy;

import org.pqtrust.hub.internal.config.HubConfig;
import org.pqtrust.hub.internal.discovery.IdpDirectory;
import org.pqtrust.hub.internal.pages.Pages;
import org.pqtrust.hub.internal.web.Cookies;
import org.pqtrust.store.internal.shared.SealingStore;

/** What the steps of a login and of a logout share, for one reading of the configuration. */
public record HubContext(
        HubConfig config,
        SealingStore seals,
        SharedRecords records,
        Cookies cookies,
        Pages pages,
        BrowserSessions sessions,
        IdpDirectory directory,
        Upstream upstream,
        Frontends frontends) {}
