#include "tickets.hpp"

Counter tickets_sold;

[[gnu::noinline]] static int next_ticket() { return ++tickets_sold.get(); }

void sell(sycl::queue &queue, int *ticket) {
  queue.single_task<class Sell>([=] { *ticket = next_ticket(); });
}
