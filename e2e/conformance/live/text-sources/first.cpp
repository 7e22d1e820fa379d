// Exceptions, block addresses, inline assembly, atomics, vectors, wide integers, aliases and an ifunc.
#include "shapes.hpp"

struct Square : Shape {
  float side = 2;
  float area(float scale) const override { return side * side * scale; }
};

struct Guard {
  Guard();
  ~Guard();
};

static Guard guard;
static const int limit = 40;
thread_local int depth;
__attribute__((used, section("notes"))) static const char note[] = "} ; @depth \"quoted\"";
extern "C" int report(const char *format, ...);
extern "C" __attribute__((weak)) void optional();

int step(int value) { return value + limit + depth++; }

float measure(const Shape &shape, Link *link) {
  try {
    Guard local;
    if (total(link) > limit) throw Square();
    return shape.area(close(link->handle));
  } catch (const Square &square) {
    return square.side;
  } catch (...) {
    report("%d %f\n", Stepper<step>::twice(1), 1e30);
    throw;
  }
}

int interpret(const unsigned char *code) {
  static void *const targets[] = {&&add, &&stop};
  int sum = 0;
  goto *targets[*code++];
add:
  asm volatile("incl %0 # call @step }" : "+r"(sum));
  asm goto("jz %l0" : : : : stop);
  goto *targets[*code++];
stop:
  if (optional) optional();
  return sum;
}

typedef float Four __attribute__((vector_size(16)));

Four blend(Four a, Four b, int *counter, __int128 *wide) {
  int expected = __atomic_fetch_add(counter, 1, __ATOMIC_SEQ_CST);
  __atomic_compare_exchange_n(counter, &expected, 0, false, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED);
  __atomic_thread_fence(__ATOMIC_RELEASE);
  switch (expected) {
    case 1: *wide *= *wide; break;
    case 7: *wide <<= 70; break;
    default: a = -a;
  }
  return __builtin_shufflevector(a, b, 0, 5, 2, 7);
}

extern "C" {
int plain(int value) { return value * 3; }
int renamed(int) __attribute__((alias("plain")));
void *choose() { return (void *)plain; }
int chosen(int) __attribute__((ifunc("choose")));
int through(int value) { return renamed(value) + chosen(value); }
}
