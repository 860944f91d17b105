#include <zlib.h>

#include <pugixml.hpp>

#include "effekseer.h"

using namespace test;

namespace {

std::string littleEndian(std::size_t number, std::size_t bytes) {
    std::string text;
    for (std::size_t i = 0; i < bytes; i++) text += static_cast<char>(number >> (8 * i) & 255U);
    return text;
}

std::string efkefcAround(const std::string& tree) {
    std::string deflated(compressBound(static_cast<uLong>(tree.size())), '\0');
    auto size = static_cast<uLongf>(deflated.size());
    compress(reinterpret_cast<Bytef*>(deflated.data()), &size, reinterpret_cast<const Bytef*>(tree.data()),
             static_cast<uLong>(tree.size()));
    return "EFKE" + littleEndian(0, 4) + "INFO" + littleEndian(2, 4) + "??EDIT" + littleEndian(size, 4) +
           deflated.substr(0, size);
}

/// Both tables get every text, so that ids count through all of them.
std::string packedList(pugi::xml_node parent, std::vector<std::string>& texts) {
    const auto idOf = [&texts](const char* text) {
        texts.emplace_back(text);
        return littleEndian(texts.size() - 1, 2);
    };
    std::string items;
    std::size_t count = 0;
    for (const pugi::xml_node element : parent.children()) {
        if (element.type() != pugi::node_element) continue;
        count++;
        items += idOf(element.name());
        items += element.text().empty() ? littleEndian(0, 4) : littleEndian(1, 4) + idOf(element.child_value());
        items += littleEndian(1, 4) + packedList(element, texts);
    }
    return littleEndian(count, 2) + items;
}

std::string efkefcOf(const std::string& xml) {
    pugi::xml_document document;
    REQUIRE(document.load_string(xml.c_str()));
    std::vector<std::string> texts;
    const std::string list = packedList(document, texts);
    std::string table = littleEndian(texts.size(), 2);
    for (std::size_t i = 0; i < texts.size(); i++)
        table += littleEndian(texts[i].size(), 2) + texts[i] + littleEndian(i, 2);
    return efkefcAround(table + table + list);
}

std::string repeatedText(const std::string& text, int times) {
    std::string all;
    for (int i = 0; i < times; i++) all += text;
    return all;
}

const std::string smallProject =
    efkProject(efkNode("炎: a/b", "CommonValues/Life=40", efkNode("child", "LocationValues/Fixed/Location/X=1.5")));

}  // namespace

TEST_CASE("Effekseer: an .efkefc, and an .efkproj however it is saved, give the same file") {
    const std::string expected = contentsOf(Imported("in.efkproj", smallProject).folder / "out.effect.yaml");
    checkContains(expected, "炎: a-b");
    std::string withReturns;
    for (const char letter : smallProject)
        withReturns += letter == '\n' ? std::string("\r\n  ") : std::string(1, letter);
    for (const auto& [name, bytes] :
         std::map<std::string, std::string>{{"in.efkefc", efkefcOf(smallProject)},
                                            {"in.EFKPROJ", "\xEF\xBB\xBF<?xml version=\"1.0\"?>" + withReturns},
                                            {"in.xml", smallProject}})
        CHECK_EQ(contentsOf(Imported(name, bytes).folder / "out.effect.yaml"), expected);
    checkContains(loadEffect(Imported("in.efkefc", efkefcOf(smallProject)).input).message(),
                  "a file of Effekseer; make it Mote's with `mote convert");
}

TEST_CASE("Effekseer: versions are told apart, with their alphas and betas") {
    // Before 1.50, `Distortion` counts.
    for (const auto& [version, isOld] : std::map<std::string, bool>{{"", true},
                                                                    {"0.7CTP1", true},
                                                                    {"1.43", true},
                                                                    {"1.50α9", true},
                                                                    {"1.50β2", true},
                                                                    {"1.50β3", false},
                                                                    {"1.50RC1", false},
                                                                    {"1.6β3", false},
                                                                    {"1.53c", false},
                                                                    {"1.80.5", false}})
        CHECK_EQ(efkOf("RendererCommonValues/Distortion=True", version).emitter().render.distortion > 0, isOld);
}

TEST_CASE("Effekseer: what can't be carried over is named with its node and its line, and the rest converts") {
    const Effekseer project(
        efkNode("a", "RendererCommonValues/Material=128 RendererCommonValues/MaterialFile/Path=glow.efkmat") +
        efkNode("boom", "DrawingValues/Type=0 SoundValues/Type=1") +
        efkNode("scripted", "CommonValues/Life/DynamicEquationMin=0 RendererCommonValues/ColorTexture=gone.png"));
    for (const char* part :
         {"in.efkproj:2:", "node 'a': the material 'glow.efkmat' is left out", "node 'boom': its sound",
          "node 'scripted': its scripts", "node 'scripted': the texture 'gone.png' wasn't found"})
        checkContains(project.status.message(), part);
    CHECK_EQ(project.at(5, "").size(), 2);
}

TEST_CASE("Effekseer: a damaged, cut or oversized file is refused with its cause, and nothing is written") {
    const auto checkRefused = [](const std::string& name, const std::string& bytes, const std::string& cause) {
        const Imported refused(name, bytes);
        CHECK_FALSE(refused.status.ok());
        checkContains(refused.status.message(), name);
        checkContains(refused.status.message(), cause);
        CHECK_FALSE(exists(refused.folder / "out.effect.yaml"));
    };
    const std::string whole = efkefcOf(smallProject);
    for (std::size_t size = 19; size < whole.size(); size += 13)
        checkRefused("in.efkefc", whole.substr(0, size), "cut off");
    checkRefused("in.efkefc", whole.substr(0, 18), "holds no project");
    checkRefused("in.efkefc", efkefcAround(std::string(std::size_t{33} << 20U, '\0')), "32 MB");
    checkRefused("in.efkefc", efkefcOf(repeatedText("<a>", 300) + repeatedText("</a>", 300)), "nest more than 200");
    checkRefused("in.efk", "SKFE", "convert its .efkefc");
    checkRefused("in.efkproj", smallProject.substr(0, 150), "isn't valid XML");
    checkRefused("in.efkproj", "<a/>", "no project of Effekseer");
    checkRefused("in.efkproj", efkProject(efkNode("a", "CommonValues/Life=1,5")),
                 "2:22: error: node 'a': 'Life' needs a number");
    checkRefused("in.efkproj", efkProject(efkNode("a", "DrawingValues/Type=9")), "unknown");
    checkRefused("in.efkproj",
                 efkProject(repeatedText("<Node><Children>", 9999) + repeatedText("</Children></Node>", 9999)),
                 "nest more than 32");
    checkRefused("in.efkproj", efkProject(repeatedText("<Node/>", 1025)), "at most 1024 emitters");
    CHECK(Imported("in.efkproj", efkProject(efkNode("a", ""), "1.43", repeatedText("<Unused>1</Unused>", 100'000)))
              .status.ok());
}
