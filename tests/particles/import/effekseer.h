#pragma once

#include <fmt/format.h>

#include <sstream>

#include "imported.h"

namespace test {

/// XML from lines such as "CommonValues/Life/Min=30", with spaces between them. Those of one parent must be neighbours.
inline std::string elementsOf(const std::string& values) {
    std::string xml;
    std::vector<std::string> open;
    const auto closeDownTo = [&](std::size_t depth) {
        for (; open.size() > depth; open.pop_back()) xml += "</" + open.back() + ">";
    };
    std::istringstream words(values);
    for (std::string word; words >> word;) {
        const std::size_t equals = word.find('=');
        std::istringstream names(word.substr(0, equals));
        std::size_t depth = 0;
        for (std::string name; std::getline(names, name, '/'); depth++) {
            if (depth < open.size() && open[depth] == name) continue;
            closeDownTo(depth);
            xml += "<" + open.emplace_back(name) + ">";
        }
        xml += word.substr(equals + 1);
    }
    closeDownTo(0);
    return xml;
}

/// The same lines, each within `parent`.
inline std::string under(const std::string& parent, const std::string& values) {
    std::string lines = " ";
    std::istringstream words(values);
    for (std::string word; words >> word;) lines += fmt::format("{}/{} ", parent, word);
    return lines;
}

inline std::string efkNode(const std::string& name, const std::string& values, const std::string& children = "") {
    return fmt::format("\n<Node>{}<Name>{}</Name><Children>{}</Children></Node>", elementsOf(values), name, children);
}

inline std::string efkProject(const std::string& nodes, const std::string& version = "1.62",
                              const std::string& more = "") {
    return fmt::format(
        "<EffekseerProject><Root><Children>{}</Children></Root>{}<ToolVersion>{}</ToolVersion></EffekseerProject>",
        nodes, more, version);
}

/// A project, converted. Its times are in frames.
struct Effekseer : Imported {
    explicit Effekseer(const std::string& nodes, const std::string& version = "1.62", const std::string& more = "")
        : Imported("in.efkproj", efkProject(nodes, version, more)) {}

    [[nodiscard]] std::vector<Particle> at(int frame, std::string_view name = "a") const {
        return after(frame / 60.0, name);
    }
    [[nodiscard]] Particle only(int frame, std::string_view name = "a") const {
        return Rig(effect()).play(frame / 60.0).only(name);
    }
    [[nodiscard]] EmitterDef named(std::string_view name) const {
        return *EffectDef(effect().definition()).findEmitter(name);
    }
};

/// One node, named "a".
inline Effekseer efkOf(const std::string& values, const std::string& version = "1.62") {
    return Effekseer(efkNode("a", values), version);
}

}  // namespace test
