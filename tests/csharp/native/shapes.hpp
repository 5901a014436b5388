// Reduces a type of kinecue.h to what C# can say of it. Declarations.cs writes assertions in these terms.
// It includes nothing of the C++ library, so that it compiles for a 32-bit target that has none installed.
#pragma once

#include "kinecue/kinecue.h"

template <class Item, size_t Count>
struct Array {
  Item items[Count];
};

struct Slot {
  uint32_t index, generation;
};

template <class Type>
struct Shape {
  using type = Type;
};

template <class Type>
using ShapeOf = typename Shape<Type>::type;

template <class Type>
struct Shape<const Type> : Shape<Type> {};
template <class Type>
struct Shape<Type*> {
  using type = ShapeOf<Type>*;
};
template <class Item, size_t Count>
struct Shape<Item[Count]> : Shape<Array<Item, Count>> {};
template <class Result, class... Parameters>
struct Shape<Result(Parameters...)> {
  using type = ShapeOf<Result>(ShapeOf<Parameters>...);
};
template <class Result, class... Parameters>
struct Shape<Result (*)(Parameters...)> : Shape<void*> {};
template <>
struct Shape<bool> : Shape<uint8_t> {};
template <>
struct Shape<char> : Shape<uint8_t> {};

template <class Type>
concept IsHandle = sizeof(Type) == sizeof(Slot) && offsetof(Type, index) == 0 && offsetof(Type, generation) == 4;
template <IsHandle Handle>
requires(!__is_same(const Handle, Handle)) struct Shape<Handle> {
  using type = Slot;
};

template <class Managed, class Native>
constexpr bool agree = __is_same(Managed, ShapeOf<Native>);

/// The function that a backend's field points to, or that a setter such as `kinecue_set_ease` takes.
template <class Type>
struct Callback;
template <class Function>
struct Callback<Function*> {
  using type = Function;
};
template <class Function>
struct Callback<bool(kinecue_world, const char*, Function*, void*)> {
  using type = Function;
};
