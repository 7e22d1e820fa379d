#include "money.hpp"

void tax(sycl::queue &queue, float *balance, float rate) {
  queue.single_task<class Withhold>([=] { *balance -= round_to_cents(percent(*balance, rate)); });
}
