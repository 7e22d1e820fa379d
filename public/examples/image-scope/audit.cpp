#include "tickets.hpp"

void audit(sycl::queue &queue, int *total) {
  queue.single_task<class Audit>([=] { *total = tickets_sold; });
}
