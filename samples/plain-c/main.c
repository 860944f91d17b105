/* Fireworks from C99, in a window of SDL's. With --screenshot OUT.bmp it writes a picture and the world's hash. */
#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <SDL_opengl.h>
#include <inttypes.h>
#include <mote/mote_c.h>
#include <stdio.h>

enum { WIDTH = 960, HEIGHT = 540 };

/* The file is beside an installed program, and otherwise in the source. */
static MoteEffect* loadFireworks(MoteMessages* messages) {
    char path[4096];
    char* folder = SDL_GetBasePath();
    SDL_snprintf(path, sizeof path, "%sshare/mote/assets/effects/fireworks.effect.yaml", folder ? folder : "");
    SDL_free(folder);
    MoteEffect* effect = mote_effect_load(path, NULL, messages);
    return effect ? effect : mote_effect_load(MOTE_SOURCE_DIR "/assets/effects/fireworks.effect.yaml", NULL, messages);
}

static void draw(MoteRenderer* renderer, const MoteWorld* world) {
    /* A camera that is 14 m up and 40 m back, and sees 45 degrees from top to bottom. */
    const MoteView view = {
        .struct_size = sizeof view,
        .view = {[0] = 1, [5] = 1, [10] = 1, [13] = -14, [14] = -40, [15] = 1},
        .projection = {[0] = 2.414F * HEIGHT / WIDTH, [5] = 2.414F, [10] = -1, [11] = -1, [14] = -0.2F}};
    const MoteDrawOptions options = {.struct_size = sizeof options, .eases_bright_colors = 1};
    glViewport(0, 0, WIDTH, HEIGHT);
    glClearColor(0.03F, 0.04F, 0.09F, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    mote_renderer_draw(renderer, world, &view, &options);
}

static int writePicture(const char* file) {
    SDL_Surface* picture = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 24, SDL_PIXELFORMAT_RGB24);
    if (!picture) return 1;
    for (ptrdiff_t y = 0; y < HEIGHT; y++)
        glReadPixels(0, HEIGHT - 1 - (GLint)y, WIDTH, 1, GL_RGB, GL_UNSIGNED_BYTE,
                     (char*)picture->pixels + y * picture->pitch);
    const int status = SDL_SaveBMP(picture, file);
    SDL_FreeSurface(picture);
    return status != 0;
}

static int isClosed(void) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)) return 1;
    }
    return 0;
}

int main(int argc, char** argv) {
    const char* picture = argc == 3 && SDL_strcmp(argv[1], "--screenshot") == 0 ? argv[2] : NULL;
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_Window* window = SDL_CreateWindow("Mote: plain C", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WIDTH,
                                          HEIGHT, SDL_WINDOW_OPENGL);
    SDL_GL_CreateContext(window);
    SDL_GL_SetSwapInterval(1);

    MoteMessages messages;
    MoteRenderer* renderer = mote_renderer_create(NULL, &messages);
    MoteEffect* fireworks = renderer ? loadFireworks(&messages) : NULL;
    MoteWorld* world = mote_world_create(NULL);
    mote_spawn(world, fireworks, NULL, NULL);

    int status = fireworks == NULL;
    if (status) {
        fprintf(stderr, "%s\n", messages.text);
    } else if (picture) {
        mote_world_step(world, 300);
        draw(renderer, world);
        printf("%016" PRIx64 "\n", mote_world_hash(world));
        status = writePicture(picture);
    } else {
        for (Uint32 before = SDL_GetTicks(); !isClosed(); SDL_GL_SwapWindow(window)) {
            const Uint32 now = SDL_GetTicks();
            mote_world_update(world, (now - before) / 1000.0);
            before = now;
            draw(renderer, world);
        }
    }
    mote_world_destroy(world);
    mote_effect_destroy(fireworks);
    mote_renderer_destroy(renderer);
    SDL_Quit();
    return status;
}
