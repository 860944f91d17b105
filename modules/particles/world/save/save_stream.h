#pragma once

#include <bit>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "effect_limits.h"
#include "pose.h"

namespace mote::detail {

/// Thrown while bytes are read that no world could have written.
struct DamagedSave {};
/// Thrown, in either direction, when a world would take more memory than a saved one may.
struct OversizedSave {};

/// Writes values to bytes, or reads them back, so that one function describes both directions of a format. Numbers are
/// little-endian, and nothing is padded.
class SaveStream {
public:
    static_assert(std::endian::native == std::endian::little);

    /// A stream that writes.
    SaveStream() = default;
    explicit SaveStream(std::span<const std::byte> bytes) : unread_(bytes), isReading_(true) {}

    [[nodiscard]] bool isReading() const { return isReading_; }
    [[nodiscard]] std::vector<std::byte>& written() { return written_; }
    [[nodiscard]] std::size_t unread() const { return unread_.size(); }

    /// Checks what has been read. Writing checks nothing.
    void require(bool holds) const {
        if (isReading_ && !holds) throw DamagedSave();
    }

    /// Counts the memory that `items` take once they are loaded, which can be far more than their bytes in the stream.
    /// `bytesEach` is part of the format and not a `sizeof`, so that what one release saves, all later ones load.
    void claim(std::size_t items, std::size_t bytesEach) {
        if (items > unclaimed_ / bytesEach) throw OversizedSave();
        unclaimed_ -= items * bytesEach;
    }

    void bytes(void* first, std::size_t count) {
        if (count == 0) return;
        if (!isReading_) {
            const std::size_t before = written_.size();
            written_.resize(before + count);
            std::memcpy(written_.data() + before, first, count);
            return;
        }
        require(count <= unread_.size());
        std::memcpy(first, unread_.data(), count);
        unread_ = unread_.subspan(count);
    }

    template <class... Values>
    void operator()(Values&... values) {
        (one(values), ...);
    }

    template <class Number>
    void within(Number& number, std::type_identity_t<Number> low, std::type_identity_t<Number> high) {
        one(number);
        require(number >= low && number <= high);
    }

    template <class Enum>
    void choice(Enum& value, Enum last) {
        auto index = static_cast<std::uint8_t>(value);
        within(index, 0, static_cast<std::uint8_t>(last));
        value = static_cast<Enum>(index);
    }

    /// The length of a list, whose items take at least `bytesEach`. So no length asks for more memory than the bytes
    /// can fill.
    std::size_t count(std::size_t now, std::size_t bytesEach) {
        auto length = static_cast<std::uint32_t>(now);
        one(length);
        require(length <= unread_.size() / bytesEach);
        return length;
    }

    bool flag(bool now) {
        one(now);
        return now;
    }

    /// For a list of numbers, or of glm's vectors.
    template <class List>
    void plainList(List& list) {
        list.resize(count(list.size(), sizeof(list[0])));
        bytes(list.data(), list.size() * sizeof(list[0]));
    }

    /// Calls `transfer(item)` for each.
    template <class List, class Transfer>
    void list(List& items, std::size_t bytesEach, Transfer transfer) {
        const std::size_t length = count(items.size(), bytesEach);
        claim(length, 256);
        items.resize(length);
        for (auto& item : items) transfer(item);
    }

    template <class Value, class Transfer>
    void optional(std::optional<Value>& value, Transfer transfer) {
        if (!flag(value.has_value())) return value.reset();
        transfer(value ? *value : value.emplace());
    }

private:
    template <class Number>
    requires std::is_arithmetic_v<Number>
    void one(Number& number) { bytes(&number, sizeof(number)); }

    void one(bool& value) {
        std::uint8_t byte = value ? 1 : 0;
        within(byte, 0, 1);
        value = byte == 1;
    }

    template <glm::length_t Length, class Number>
    void one(glm::vec<Length, Number>& vector) {
        for (glm::length_t i = 0; i < Length; i++) one(vector[i]);
    }

    void one(glm::mat3& axes) {
        for (int i = 0; i < 3; i++) one(axes[i]);
    }

    void one(Pose& pose) { (*this)(pose.basis, pose.origin); }
    void one(std::string& text) { plainList(text); }

    std::vector<std::byte> written_;
    std::span<const std::byte> unread_;
    std::size_t unclaimed_ = limits::savedMegabytes << 20U;
    bool isReading_ = false;
};

}  // namespace mote::detail
