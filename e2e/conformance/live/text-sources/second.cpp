// Completes a type that first.cpp leaves opaque, and has a constructor list of its own.
#include "shapes.hpp"

struct Handle {
  Link *owner;
  double opened;
};

static int closed = step(0);

int close(Handle *handle) { return closed += total(handle->owner) + Stepper<step>::twice(2); }

Shape *make() { return new Shape; }
