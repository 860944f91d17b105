#pragma once

#include "job.h"

namespace mote::foreign {

struct Limits {
    float low = -1e6F;
    float high = 1e6F;
};

inline constexpr Limits notNegative{.low = 0};

/// A map in another tool's file, whose keys may have any case. A key that is missing or null gives the fallback. A key
/// with a bad value reports an error, and then gives the fallback too.
class Keys {
public:
    /// With a null `map`, there are no keys.
    Keys(const Data* map, Job& job);

    [[nodiscard]] Job& job() const { return *job_; }
    [[nodiscard]] bool exists() const { return map_ != nullptr; }
    /// The map's own key, or the name of its XML element.
    [[nodiscard]] std::string_view name() const { return map_ != nullptr ? map_->key : std::string_view(); }
    [[nodiscard]] Position at() const { return map_ != nullptr ? map_->at : job_->top; }

    /// `find` and each of the getters below count as reading the key.
    [[nodiscard]] const Data* find(std::string_view key) const;
    [[nodiscard]] bool has(std::string_view key) const { return find(key) != nullptr; }
    [[nodiscard]] float number(std::string_view key, float fallback = 0, Limits limits = {}) const;
    [[nodiscard]] int whole(std::string_view key, int fallback = 0, Limits limits = {}) const;
    /// A range from the lesser of the two keys' values to the greater.
    [[nodiscard]] Range<float> range(std::string_view min, std::string_view max, Range<float> fallback,
                                     Limits limits = {}) const;
    [[nodiscard]] bool flag(std::string_view key, bool fallback = false) const;
    [[nodiscard]] std::string text(std::string_view key) const;
    /// A list of two to four numbers. Components that are left out keep their fallback.
    [[nodiscard]] glm::vec4 numbers(std::string_view key, glm::vec4 fallback) const;
    [[nodiscard]] glm::vec3 vector(std::string_view key, glm::vec3 fallback = glm::vec3(0)) const;
    /// Channels outside 0..1 are clamped, with a warning.
    [[nodiscard]] Color color(std::string_view key, Color fallback = {}) const;
    [[nodiscard]] Keys child(std::string_view key) const { return {find(key), *job_}; }
    [[nodiscard]] std::span<const Data> items(std::string_view key) const;
    [[nodiscard]] std::vector<Keys> children(std::string_view key) const;

    /// Marks keys as read that make no visible difference. `keys` has spaces between them.
    void skip(std::string_view keys) const;
    void skipAll() const;

    void warn(std::string_view key, const std::string& message) const;
    void fail(std::string_view key, const std::string& message) const;

private:
    void expected(const Data& data, std::string_view key, std::string_view what) const;
    [[nodiscard]] float numberOf(const Data& data, std::string_view key, float fallback, Limits limits) const;

    const Data* map_;
    Job* job_;
};

}  // namespace mote::foreign
