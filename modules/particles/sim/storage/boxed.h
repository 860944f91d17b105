#pragma once

#include <memory>

#include "mote_assert.h"

namespace mote::detail {

/// An optional value that is kept on the heap, for what is large and rarely there. Copies are deep.
template <class Value>
class Boxed {
public:
    Boxed() = default;
    Boxed(const Boxed& other) : value_(other ? std::make_unique<Value>(*other) : nullptr) {}
    Boxed(Boxed&&) noexcept = default;
    Boxed& operator=(Boxed other) noexcept {
        value_ = std::move(other.value_);
        return *this;
    }
    ~Boxed() = default;

    explicit operator bool() const { return value_ != nullptr; }
    Value& operator*() const {
        MOTE_ASSERT(value_ != nullptr);
        return *value_;
    }
    Value* operator->() const { return &**this; }

    Value& emplace(Value value) { return *(value_ = std::make_unique<Value>(std::move(value))); }
    void reset() { value_.reset(); }

private:
    std::unique_ptr<Value> value_;
};

}  // namespace mote::detail
