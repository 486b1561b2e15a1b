package org.pqtrust.hub.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.pqtrust.hub.internal.web.RequestBudget.Outcome;

class RequestBudgetTest {
    private static final int LARGE = 1 << 20;
    private static final int SMALL = 64 << 10;

    private final RequestBudget budget = new RequestBudget(8 << 20);

    @Test
    void largeUploadsFromManyAddressesLeaveRoomForLoginsAndGiveTheirMemoryBack() {
        List<RequestBudget.Account> uploads = IntStream.range(0, 8)
                .mapToObj(i -> budget.new Account("uploader" + i, LARGE))
                .toList();
        uploads.forEach(upload -> assertThat(upload.take(LARGE)).isEqualTo(Outcome.GRANTED));
        RequestBudget.Account late = budget.new Account("late", LARGE);
        assertThat(late.take(LARGE)).isEqualTo(Outcome.BUDGET_USED);
        assertThat(budget.new Account("uploader0", LARGE).take(SMALL)).isEqualTo(Outcome.GRANTED);
        late.release();
        uploads.get(0).release();
        assertThat(late.take(LARGE)).isEqualTo(Outcome.GRANTED);
    }

    @Test
    void smallRequestsHaveASharePerAddressToo() {
        IntStream.range(0, 16)
                .forEach(i ->
                        assertThat(budget.new Account("one", LARGE).take(SMALL)).isEqualTo(Outcome.GRANTED));
        assertThat(budget.new Account("one", LARGE).take(SMALL)).isEqualTo(Outcome.SHARE_USED);
        assertThat(budget.new Account("other", LARGE).take(SMALL)).isEqualTo(Outcome.GRANTED);
    }
}
