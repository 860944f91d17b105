#include <algorithm>

#include "effekseer.h"
#include "support/canvas.h"

using namespace test;

namespace {

/// Converts again, with `sheet.png` beside it: 64 pixels, whose left half is red and whose top half is green.
const Effekseer& withSheet(Effekseer& project) {
    Image image(64, 64);
    for (int n = 0; n < 64 * 64; n++) image.data()[n] = {n % 64 < 32 ? 255 : 0, n < 64 * 32 ? 255 : 0, 255, 255};
    savePng(image, project.folder / "sheet.png").check();
    project.convert();
    return project;
}

/// Draws on black.
struct Stage : Canvas {
    Stage() { background = glm::vec3(0); }

    Stage& show(const Imported& project, int frame = 5, const View& view = frontView()) {
        draw(Rig(project.effect()).play(frame / 60.0).world, view);
        return *this;
    }
    /// Of the top left quarter, and of the bottom right one.
    glm::vec4 redAndGreenWith(const std::string& values, int frame = 5) {
        Effekseer project = efkOf("ScalingValues/Type=3 ScalingValues/SinglePVA/Scale=2" +
                                  under("RendererCommonValues", "ColorTexture=SHEET.png " + values));
        show(withSheet(project), frame);
        return {glm::vec2(colorAt({-0.5F, 0.5F})), glm::vec2(colorAt({0.5F, -0.5F}))};
    }
};

template <class... Values>
std::string packed(const Values&... values) {
    std::string bytes;
    (bytes.append(reinterpret_cast<const char*>(&values), sizeof(values)), ...);
    return bytes;
}

}  // namespace

TEST_CASE("Effekseer: a sprite has its corners, its scale and its kind of billboard") {
    Stage stage;
    const std::string corners = "Position=1 Position_Fixed_LL/Y=0 Position_Fixed_LR/Y=0 ";
    CHECK_NEAR(stage.show(efkOf("ScalingValues/Fixed/Scale/X=0.5" + under("DrawingValues/Sprite", corners))).covered(),
               glm::vec4(-0.25, 0, 0.25, 0.5), 1e-6);
    const auto billboard = [&](int kind, glm::vec3 eye) {
        const Effekseer project = efkOf(fmt::format(
            "RotationValues/Fixed/Rotation/Z=90 ScalingValues/Fixed/Scale/X=0.5 DrawingValues/Sprite/Billboard={}",
            kind));
        return glm::vec2(stage.show(project, 5, flatViewFrom(eye)).covered()) * -2.0F;
    };
    const glm::vec3 sixtyDegreesUp(0, std::sqrt(3.0F), 1);
    CHECK_NEAR(billboard(0, sixtyDegreesUp), glm::vec2(0.5, 1), 1e-6);
    CHECK_NEAR(billboard(3, sixtyDegreesUp), glm::vec2(1, 0.5), 1e-6);
    CHECK_NEAR(billboard(2, sixtyDegreesUp), glm::vec2(1, 0.25), 1e-6);
    CHECK_NEAR(billboard(1, sixtyDegreesUp), glm::vec2(1, 0.5), 1e-6);
    CHECK_NEAR(billboard(1, {std::sqrt(3.0F), 0, 1}), glm::vec2(0.5, 0.5), 1e-6);

    stage.show(efkOf(under("DrawingValues/Sprite",
                           "Billboard=2 Position=1 Position_Fixed_UL/X=0 Position_Fixed_UR/X=0 Color=1 "
                           "Color_Fixed_LL/R=0 Color_Fixed_LR/R=0")));
    CHECK_NEAR(stage.colorAt({0.4F, 0.4F}), glm::vec3(0), 0);
    CHECK_NEAR(stage.colorAt({0, 0.01F}), glm::vec3(0.516, 1, 1), 0.01);
}

TEST_CASE("Effekseer: a ring has its radii, its three colours, and its arc from +Y") {
    Stage stage;
    const std::string ring = "VertexCount=64 Outer_Fixed/Location/X=0.9 Inner_Fixed/Location/X=0.1 ";
    const auto ringWith = [&](const std::string& values, const std::string& version = "1.62") {
        return efkOf("DrawingValues/Type=4" + under("DrawingValues/Ring", ring + values), version);
    };
    stage.show(ringWith("CenterRatio_Fixed=0.75"));
    for (const auto& [radius, alpha] : std::map<float, double>{{0.39F, 0.484}, {0.7F, 0.984}, {0.8F, 0.516}})
        CHECK_NEAR(stage.colorAt({radius, 0}).r, alpha, 0.02);
    const std::string solid = "OuterColor_Fixed/A=255 InnerColor_Fixed/A=255 ";
    CHECK_NEAR(stage.show(ringWith(solid + "RingShape/Type=1 RingShape/Crescent/EndingAngle_Fixed=90")).covered(),
               glm::vec4(-0.9, 0, 0, 0.9), 0.02);
    CHECK_NEAR(stage.show(ringWith(solid + "ViewingAngle_Fixed=180", "1.43")).covered(), glm::vec4(0, -0.9, 0.9, 0.9),
               0.02);
    const Effekseer growing = ringWith(solid + "Outer=2 Outer_Easing/End/X=1");
    CHECK_NEAR(stage.show(growing, 50).covered().z, 0.5, 0.02);
}

TEST_CASE("Effekseer: a ribbon lies along its particles' x axes, and its texture runs from the oldest") {
    Stage stage;
    Effekseer rising = efkOf(
        "CommonValues/MaxGeneration=11 LocationValues/Type=1 LocationValues/PVA/Location/Y=-0.6 "
        "LocationValues/PVA/Velocity/Y=0.1 "
        "RendererCommonValues/ColorTexture=sheet.png DrawingValues/Type=3" +
        under("DrawingValues/Ribbon", "Position=1 Position_Fixed_L=-0.25 Position_Fixed_R=0.75"));
    CHECK_NEAR(stage.show(withSheet(rising), 11).covered(), glm::vec4(-0.25, -0.5, 0.75, 0.5), 0.01);
    CHECK_NEAR(stage.colorAt({0, 0.25F}), glm::vec3(1, 1, 1), step);
    CHECK_NEAR(stage.colorAt({0.5F, 0.25F}), glm::vec3(0, 1, 1), step);
    CHECK_NEAR(stage.colorAt({0, -0.25F}), glm::vec3(1, 0, 1), step);
}

TEST_CASE("Effekseer: a track has its three widths, and its colours from side to side") {
    Stage stage;
    stage.show(efkOf("CommonValues/MaxGeneration=11 LocationValues/Type=1 LocationValues/PVA/Location/X=-0.6 "
                     "LocationValues/PVA/Velocity/X=0.1 DrawingValues/Type=6" +
                     under("DrawingValues/Track",
                           "TrackSizeFor_Fixed=1.5 TrackSizeMiddle_Fixed=1 TrackSizeBack_Fixed=0 ColorCenter_Fixed/G=0 "
                           "ColorCenterMiddle_Fixed/G=0")),
               11);
    CHECK_NEAR(stage.covered(), glm::vec4(-0.5, -0.75, 0.5, 0.75), 0.05);
    CHECK_EQ(stage.colorAt({-0.25F, 0.35F}).r, 0);
    CHECK_NEAR(stage.colorAt({0.01F, 0.25F}), glm::vec3(1, 0.47, 1), 0.02);
}

TEST_CASE("Effekseer: a model becomes a mesh file, with its vertex colours and its culling") {
    const auto vertex = [](glm::vec3 place) {
        return packed(place, glm::vec3(0, 0, 1), glm::vec3(0), glm::vec3(0), glm::vec2(0),
                      Image::Pixel(255, 102, 0, 153));
    };
    const std::string model =
        packed(5, 1.0F, 1, 1, 3) + vertex({0, 0, 0}) + vertex({0, 1, 0}) + vertex({1, 0, 0}) + packed(1, 0, 1, 2);
    Effekseer project = efkOf("DrawingValues/Type=5 DrawingValues/Model/Model=wedge.fbx");
    checkContains(project.status.message(), "node 'a': the model 'wedge.efkmodel' is left out");
    project.folder.write("wedge.efkmodel", model);
    project.convert();
    CHECK_EQ(project.status.message(), "");
    Stage stage;
    CHECK_NEAR(stage.show(project).colorAt({0.25F, 0.25F}), glm::vec3(0.6, 0.24, 0), step);
    CHECK_NEAR(stage.show(project, 5, flatViewFrom({0, 0, -5})).covered(), glm::vec4(0), 0);
    for (std::size_t size = 0; size < model.size(); size += 11) {
        project.folder.write("wedge.efkmodel", model.substr(0, size));
        project.convert();
        checkContains(project.status.message(), "cut off");
    }
}

TEST_CASE("Effekseer: a procedural model is swept from its profile") {
    const auto modelOf = [](const std::string& values) {
        return Effekseer(
            efkNode("a", "DrawingValues/Type=5" + under("DrawingValues/Model", "ModelReference=1 Reference=0")), "1.62",
            elementsOf(
                under("ProceduralModel/ProceduralModels/ProceduralModelParameter", "Mesh/Divisions/X=33 " + values)));
    };
    Stage stage;
    CHECK_NEAR(stage.show(modelOf("Shape/Radius=0.5 Shape/DepthMin=0")).covered(), glm::vec4(-0.5, 0, 0.5, 0.5), 0.01);
    CHECK_NEAR(stage
                   .show(modelOf(
                       "Shape/PrimitiveType=2 Shape/Radius=0.25 Shape/Radius2=0.25 Shape/Depth=0.75 Shape/AxisType=0"))
                   .covered(),
               glm::vec4(0, -0.25, 0.75, 0.25), 0.01);
}

TEST_CASE("Effekseer: UV windows are in pixels, and stand, scroll or step through cells") {
    Stage stage;
    CHECK_NEAR(stage.redAndGreenWith(""), glm::vec4(1, 1, 0, 0), step);
    CHECK_NEAR(stage.redAndGreenWith("UV=1 UVFixed/Start/X=32 UVFixed/Size/X=32 UVFixed/Size/Y=64"),
               glm::vec4(0, 1, 0, 0), step);
    CHECK_NEAR(stage.redAndGreenWith("UV=1 UVFixed/Start/X=32 UVFixed/Size/X=64 UVFixed/Size/Y=64"),
               glm::vec4(0, 1, 1, 0), step);
    const std::string scroll = "UV=3 UVScroll/Size/X=16 UVScroll/Size/Y=16 UVScroll/Speed/Y=1";
    CHECK_NEAR(stage.redAndGreenWith(scroll, 5), glm::vec4(1, 1, 1, 1), step);
    CHECK_NEAR(stage.redAndGreenWith(scroll, 24), glm::vec4(1, 1, 1, 0), step);
    const std::string cells =
        "UV=2" + under("UVAnimation/AnimationParams", "Size/X=32 Size/Y=32 FrameLength=10 FrameCountX=2 FrameCountY=2");
    CHECK_NEAR(stage.redAndGreenWith(cells, 15), glm::vec4(0, 1, 0, 1), step);
    CHECK_NEAR(stage.redAndGreenWith(cells, 45), glm::vec4(0), step);
    CHECK_NEAR(stage.redAndGreenWith(cells + "UVAnimation/AnimationParams/LoopType=1", 45), glm::vec4(1), step);
    CHECK_NEAR(stage.redAndGreenWith(cells + "UVAnimation/AnimationParams/LoopType=2", 55), glm::vec4(1, 0, 1, 0),
               step);
}

TEST_CASE("Effekseer: colours are fixed, eased in HSV or inherited, and fades count frames") {
    CHECK_NEAR(efkOf("DrawingValues/ColorAll/Fixed/G=51", "1.70").only(5).color, Color({1, 0.2F, 1, 1}), 1e-3);
    const Effekseer hues = efkOf(
        under("DrawingValues/Sprite",
              "ColorAll=2 ColorAll_Easing/Start/R=0 ColorAll_Easing/Start/ColorSpace=1 ColorAll_Easing/End/R=168"));
    CHECK_NEAR(hues.only(50).color, Color({0, 1, 0, 1}), 0.03);
    const Effekseer fading =
        efkOf(under("RendererCommonValues", "FadeInType=1 FadeIn/Frame=10 FadeOutType=1 FadeOut/Frame=40"));
    CHECK_NEAR(glm::vec3(fading.only(5).color.a, fading.only(30).color.a, fading.only(90).color.a),
               glm::vec3(0.5, 1, 0.25), 0.01);
    const Effekseer family(efkNode("up", "DrawingValues/Sprite/ColorAll_Fixed/R=102",
                                   efkNode("a", "RendererCommonValues/ColorInheritType=2")));
    CHECK_NEAR(family.only(5).color.r, 0.4, 1e-3);
}

TEST_CASE("Effekseer: an eased colour whose channels are random at both ends has many hues, and not only greys") {
    const Effekseer motley = efkOf(
        "CommonValues/MaxGeneration=200 CommonValues/GenerationTime=0 DrawingValues/Sprite/ColorAll=2" +
        under("DrawingValues/Sprite/ColorAll_Easing", "Start/R/Min=0 Start/G/Min=0 End/R/Min=0 End/G/Min=0 End/B=51"));
    const std::vector<Particle> particles = motley.at(50);
    // Red and green are even between 0 and 1, so one is above the other by a half in an eighth of the draws each.
    CHECK_NEAR(std::ranges::count_if(particles, [](const Particle& one) { return one.color.r > one.color.g + 0.5F; }),
               25, 20);
    CHECK_NEAR(std::ranges::count_if(particles, [](const Particle& one) { return one.color.g > one.color.r + 0.5F; }),
               25, 20);
    CHECK_NEAR(particles.at(0).color.b, 0.6, 0.02);
}

TEST_CASE("Effekseer: nodes draw in the order of the tree and by priority, not by depth, each with its blending") {
    Stage stage;
    const auto over = [&](const std::string& values) {
        const std::string nearRed = efkNode("near",
                                            "LocationValues/Fixed/Location/Z=1 DrawingValues/Sprite/ColorAll_Fixed/G=0 "
                                            "DrawingValues/Sprite/ColorAll_Fixed/B=102");
        return stage
            .show(Effekseer(nearRed +
                            efkNode("far", values + under("DrawingValues/Sprite/ColorAll_Fixed", "R=0 B=102 A=128"))))
            .color();
    };
    CHECK_NEAR(over(""), glm::vec3(0.5, 0.5, 0.4), step);
    CHECK_NEAR(over("DepthValues/DrawingPriority=-1"), glm::vec3(1, 0, 0.4), step);
    CHECK_NEAR(over("RendererCommonValues/AlphaBlend=0"), glm::vec3(0, 1, 0.4), step);
    CHECK_NEAR(over("RendererCommonValues/AlphaBlend=2"), glm::vec3(1, 0.5, 0.6), step);
    CHECK_NEAR(over("RendererCommonValues/AlphaBlend=3"), glm::vec3(1, 0, 0.2), step);
}

TEST_CASE("Effekseer: the advanced textures become layers, and distortion stays distortion") {
    Effekseer project =
        efkOf(under("AdvancedRendererCommonValuesValues",
                    "AlphaTextureParam/Enabled=True AlphaTextureParam/Texture=sheet.png "
                    "UVDistortionTextureParam/Enabled=True UVDistortionTextureParam/Texture=sheet.png "
                    "BlendTextureParams/Enabled=True BlendTextureParams/BlendTextureParam/Texture=sheet.png "
                    "BlendTextureParams/BlendTextureParam/BlendType=2 "
                    "AlphaCutoffParam/Enabled=True AlphaCutoffParam/Fixed/Threshold=0.3 "
                    "SoftParticleParams/Enabled=True SoftParticleParams/Distance=2"));
    const RenderDef render = withSheet(project).emitter().render;
    REQUIRE_EQ(render.layers.size(), 3);
    CHECK((render.layers[0].use == LayerUse::Mask && render.layers[1].use == LayerUse::Warp &&
           render.layers[2].use == LayerUse::Add));
    CHECK((render.layers[2].amount == Value<float>(-1) && render.dissolve == Value<float>(0.3F) && render.soft == 2));
    CHECK_EQ(loadImage(render.layers[1].texture.path).value().at(0, 0).g, 0);
    CHECK_GT(efkOf("RendererCommonValues/Distortion=True", "1.43").emitter().render.distortion, 0);
    CHECK_GT(efkOf("RendererCommonValues/Material=6").emitter().render.distortion, 0);
}
