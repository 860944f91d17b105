#pragma once

#include <mote/result.h>

#include <cstring>
#include <string_view>

namespace mote::foreign::effekseer {

/// Reads little-endian values from the front of a file. Reading past the end throws `Error`.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    [[nodiscard]] std::size_t left() const { return rest_.size(); }

    std::string_view bytes(std::size_t count) {
        if (count > rest_.size()) throw Error({{.message = "it ends early, so it is cut off or damaged"}});
        return std::exchange(rest_, rest_.substr(count)).substr(0, count);
    }

    template <class T>
    T take() {
        T value;
        std::memcpy(&value, bytes(sizeof(T)).data(), sizeof(T));
        return value;
    }

private:
    std::string_view rest_;
};

}  // namespace mote::foreign::effekseer
