#include "curve_fit.h"

#include <cmath>
#include <optional>
#include <span>

namespace mote::foreign {
namespace {

constexpr std::size_t mostKeys = 48;

struct Sample {
    float at;
    Span span;
};

/// Samples the track at each half frame near both ends, where fades are, and evenly between.
std::vector<Sample> samplesOf(const Track& track, float frames) {
    std::vector<float> times;
    for (int i = 0; i <= 120; i++) times.push_back(std::round(frames * static_cast<float>(i) / 60) / 2);
    for (int i = 0; i <= 60; i++)
        times.insert(times.end(), {static_cast<float>(i) / 2, frames - static_cast<float>(i) / 2});
    std::erase_if(times, [frames](float time) { return time < 0 || time > frames; });
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());
    std::vector<Sample> samples;
    samples.reserve(times.size());
    for (const float time : times) samples.push_back({time / frames, ordered(track(time))});
    return samples;
}

/// The cubic Hermite basis at `u`: the weights of the end value, of the slope at the start, and of the slope at the
/// end.
glm::vec3 hermite(float u) { return {u * u * (3 - 2 * u), u * (1 - u) * (1 - u), u * u * (u - 1)}; }

float fractionAt(std::span<const Sample> run, const Sample& sample) {
    return (sample.at - run.front().at) / (run.back().at - run.front().at);
}

bool follows(std::span<const Sample> run, glm::vec2 slopes, glm::vec4 tolerance) {
    const Span& first = run.front().span;
    const Span& last = run.back().span;
    return std::ranges::all_of(run, [&](const Sample& sample) {
        const float eased = glm::dot(hermite(fractionAt(run, sample)), glm::vec3(1, slopes));
        const glm::vec4 error = glm::max(glm::abs(glm::mix(first.min, last.min, eased) - sample.span.min),
                                         glm::abs(glm::mix(first.max, last.max, eased) - sample.span.max));
        return glm::all(glm::lessThanEqual(error, tolerance));
    });
}

/// The end slopes of the cubic that passes through two inner samples of the component that changes most.
std::optional<glm::vec2> slopesOf(std::span<const Sample> run) {
    if (run.size() < 6) return std::nullopt;
    const auto partOf = [](const Sample& sample, int part) {
        return part < 4 ? sample.span.min[part] : sample.span.max[part - 4];
    };
    const auto changeOf = [&](int part) { return partOf(run.back(), part) - partOf(run.front(), part); };
    int part = 0;
    for (int other = 1; other < 8; other++) part = std::abs(changeOf(other)) > std::abs(changeOf(part)) ? other : part;
    if (changeOf(part) == 0) return std::nullopt;
    glm::mat2 weights(0);
    glm::vec2 rests(0);
    for (int i = 0; i < 2; i++) {
        const Sample& inner = run[run.size() * static_cast<std::size_t>(i + 1) / 3];
        const glm::vec3 basis = hermite(fractionAt(run, inner));
        weights[i] = {basis.y, basis.z};
        rests[i] = (partOf(inner, part) - partOf(run.front(), part)) / changeOf(part) - basis.x;
    }
    const glm::vec2 slopes = rests * glm::inverse(weights);
    return std::abs(slopes.x) < 8 && std::abs(slopes.y) < 8 ? std::optional(slopes) : std::nullopt;
}

/// A greedy fit: each key reaches as far as a straight line or an ease stays within `tolerance`.
std::vector<Key<glm::vec4>> keysWithin(std::span<const Sample> samples, glm::vec4 tolerance) {
    std::vector<Key<glm::vec4>> keys;
    while (samples.size() > 1 && keys.size() <= mostKeys) {
        Key<glm::vec4>& key = keys.emplace_back(samples.front().at, samples.front().span);
        std::size_t count = samples.size();
        for (; count > 2 && !follows(samples.first(count), {1, 1}, tolerance); count--) {
            const std::optional<glm::vec2> slopes = slopesOf(samples.first(count));
            if (!slopes || !follows(samples.first(count), *slopes, tolerance)) continue;
            key.ease = Ease::Bezier;
            key.bezier = glm::round(glm::vec4(1, slopes->x, 2, 3 - slopes->y) / 3.0F * 1e3F) / 1e3F;
            break;
        }
        samples = samples.subspan(count - 1);
    }
    // A curve holds its last key's value, so a final key is only needed if the value changes.
    if (keys.size() == 1 || keys.back().range != samples.back().span)
        keys.emplace_back(samples.back().at, samples.back().span);
    return keys;
}

}  // namespace

std::vector<Key<glm::vec4>> fitKeys(const Track& track, float frames) {
    const std::vector<Sample> samples = samplesOf(track, std::max(frames, 0.5F));
    Span extent = samples.front().span;
    glm::vec4 change(0);
    for (const Sample& sample : samples) {
        extent = {glm::min(extent.min, sample.span.min), glm::max(extent.max, sample.span.max)};
        change = glm::max(change, glm::max(glm::abs(sample.span.min - samples.front().span.min),
                                           glm::abs(sample.span.max - samples.front().span.max)));
    }
    const glm::vec4 rounding = glm::max(glm::abs(extent.min), glm::abs(extent.max)) * 1e-4F + 1e-6F;
    if (glm::all(glm::lessThanEqual(change, rounding))) return {{0, samples.front().span}};
    // Only a track that wiggles more than the keys can follow gets a coarser fit.
    for (int doublings = 0;; doublings++) {
        std::vector<Key<glm::vec4>> keys = keysWithin(samples, change * std::ldexp(0.003F, doublings) + rounding);
        if (keys.size() <= mostKeys || doublings > 10) return keys;
    }
}

}  // namespace mote::foreign
