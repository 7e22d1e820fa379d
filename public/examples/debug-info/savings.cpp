#include "money.hpp"

void save(sycl::queue &queue, float *balance, float rate, int years) {
  queue.single_task<class PayInterest>([=] { *balance = round_to_cents(*balance + percent(*balance, rate)); });
  queue.single_task<class Forecast>([=] { *balance = round_to_cents(compound(*balance, rate, years)); });
}
