#pragma once

#include "convert.h"
#include "support/support.h"

namespace test {

/// A file of another tool, converted.
struct Imported {
    Imported(const std::string& name, const std::string& text) : input(folder.write(name, text)) { convert(); }

    void convert() { status = foreign::convert(input, folder / "out.effect.yaml"); }

    [[nodiscard]] Effect effect() const {
        status.check();
        const Result<Effect> loaded = loadEffect(folder / "out.effect.yaml");
        CHECK_EQ(loaded.message(), "");
        return loaded.value();
    }
    [[nodiscard]] EmitterDef emitter(std::size_t index = 0) const {
        return std::get<EmitterDef>(effect().definition().emitters.at(index));
    }
    [[nodiscard]] std::vector<Particle> after(double seconds, std::string_view name = {}) const {
        return Rig(effect()).play(seconds).particles(name);
    }

    TempFolder folder;
    std::filesystem::path input;
    Status status;
};

/// The least and the greatest.
inline glm::vec2 spanOf(const std::vector<Particle>& particles, const std::function<float(const Particle&)>& measure) {
    glm::vec2 span(forever, -forever);
    for (const Particle& each : particles) span = {std::min(span.x, measure(each)), std::max(span.y, measure(each))};
    return span;
}

}  // namespace test
