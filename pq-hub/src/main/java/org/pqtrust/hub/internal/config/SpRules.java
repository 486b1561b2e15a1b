package org.pqtrust.hub.internal.config;

import java.util.List;
import org.pqtrust.core.Policy;

/** How a service provider is treated. */
public record SpRules(
        Policy policy,
        boolean unsignedRequests,
        boolean unsolicited,
        boolean encrypt,
        boolean omitCarrier,
        List<String> release,
        AdmissionRules admission) {}
