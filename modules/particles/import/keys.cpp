#include "keys.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/common.hpp>

#include "scalar_text.h"
#include "values.h"

namespace mote::foreign {

Keys::Keys(const Data* map, Job& job) : map_(map != nullptr && map->isMap() ? map : nullptr), job_(&job) {
    if (map_ != nullptr) {
        job.noteOpened(*map_);
    } else if (map != nullptr) {
        job.report(map->at, "keys and values are needed here, not " + map->summary(), Severity::Error);
    }
}

const Data* Keys::find(std::string_view key) const {
    const Data* item = map_ != nullptr ? map_->find(key) : nullptr;
    if (item != nullptr) job_->noteRead(*item);
    return item != nullptr && !item->isNull() ? item : nullptr;
}

void Keys::expected(const Data& data, std::string_view key, std::string_view what) const {
    job_->report(data.at, fmt::format("'{}' needs {}, but has {}", key, what, data.summary()), Severity::Error);
}

float Keys::numberOf(const Data& data, std::string_view key, float fallback, Limits limits) const {
    const std::optional<double> parsed = detail::parseNumber(data.text);
    if (!parsed) {
        expected(data, key, data.text.find(',') != std::string::npos ? "a decimal point and no commas" : "a number");
    } else if (*parsed < limits.low || *parsed > limits.high) {
        expected(data, key, fmt::format("a number from {} to {}", limits.low, limits.high));
    } else {
        return static_cast<float>(*parsed);
    }
    return fallback;
}

float Keys::number(std::string_view key, float fallback, Limits limits) const {
    const Data* item = find(key);
    return item != nullptr ? numberOf(*item, key, fallback, limits) : fallback;
}

int Keys::whole(std::string_view key, int fallback, Limits limits) const {
    return static_cast<int>(number(key, static_cast<float>(fallback), limits));
}

Range<float> Keys::range(std::string_view min, std::string_view max, Range<float> fallback, Limits limits) const {
    const float one = number(min, fallback.min, limits);
    return between(one, number(max, fallback.max, limits));
}

bool Keys::flag(std::string_view key, bool fallback) const {
    const Data* item = find(key);
    if (item == nullptr) return fallback;
    if (const auto number = detail::parseNumber(item->text)) return *number != 0;
    const std::optional<bool> parsed = detail::parseFlag(item->text);
    if (!parsed) expected(*item, key, "true or false");
    return parsed.value_or(fallback);
}

std::string Keys::text(std::string_view key) const {
    const Data* item = find(key);
    if (item != nullptr && !item->isScalar()) expected(*item, key, "text");
    return item != nullptr ? item->text : "";
}

glm::vec4 Keys::numbers(std::string_view key, glm::vec4 fallback) const {
    const Data* item = find(key);
    if (item == nullptr) return fallback;
    if (!item->isList() || item->items.size() < 2 || item->items.size() > 4) {
        expected(*item, key, "a list of two to four numbers");
        return fallback;
    }
    int index = 0;
    for (const Data& part : item->items) fallback[index++] = numberOf(part, key, 0, {});
    return fallback;
}

glm::vec3 Keys::vector(std::string_view key, glm::vec3 fallback) const { return numbers(key, {fallback, 0}); }

Color Keys::color(std::string_view key, Color fallback) const {
    const glm::vec4 parts = numbers(key, {fallback.r, fallback.g, fallback.b, fallback.a});
    if (glm::clamp(parts, 0.0F, 1.0F) != parts)
        warn(key, "colours are clamped to 0..1; divide by 255, or raise 'intensity' for more light");
    return colorOf(parts);
}

std::span<const Data> Keys::items(std::string_view key) const {
    const Data* item = find(key);
    if (item != nullptr && item->isList()) return item->items;
    if (item != nullptr) expected(*item, key, "a list");
    return {};
}

std::vector<Keys> Keys::children(std::string_view key) const {
    std::vector<Keys> all;
    for (const Data& item : items(key)) all.emplace_back(&item, *job_);
    return all;
}

void Keys::skip(std::string_view keys) const {
    while (!keys.empty()) {
        const std::string_view key = keys.substr(0, keys.find(' '));
        std::ignore = find(key);
        keys.remove_prefix(std::min(keys.size(), key.size() + 1));
    }
}

void Keys::skipAll() const {
    if (map_ == nullptr) return;
    for (const Data& item : map_->items) job_->noteRead(item);
}

void Keys::warn(std::string_view key, const std::string& message) const {
    const Data* item = find(key);
    job_->report(item != nullptr ? item->keyAt : at(), message);
}

void Keys::fail(std::string_view key, const std::string& message) const {
    const Data* item = find(key);
    job_->report(item != nullptr ? item->at : at(), message, Severity::Error);
}

}  // namespace mote::foreign
