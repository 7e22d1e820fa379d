#include "activations.hpp"

float relu(float x) { return sycl::fmax(x, 0.0f); }
float sigmoid(float x) { return 1 / (1 + sycl::exp(-x)); }

// Never an activation, but it has the same signature, so a splitter must assume that it could be.
float to_celsius(float fahrenheit) { return (fahrenheit - 32) / 1.8f; }

// Another signature: no call through an Activation can reach it.
int next_seed(int seed) { return seed * 1103515245 + 12345; }
