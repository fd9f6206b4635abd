/* Runs and jumps for three seconds: `walk 127.0.0.1:27500` on a server, or `walk` alone. */

#include <footfall.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void check(FootfallResult result) {
    if (result != FOOTFALL_OK) {
        fprintf(stderr, "%s\n", footfall_last_error());
        exit(1);
    }
}

static double next_frame(void) {
    struct timespec time = {.tv_nsec = 10000000};
    nanosleep(&time, NULL);
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

int main(int argc, char** argv) {
    const FootfallOptions options = {.size = sizeof options, .flags = FOOTFALL_OPTION_SYNC_EVENTS};
    FootfallClient* client = NULL;
    if (argc > 1) {
        /* A real game gets its token from its backend, which keeps the key. */
        const FootfallGrant grant = {.size = sizeof grant, .servers = argv[1], .name = "Ada"};
        char token[FOOTFALL_TOKEN_SIZE];
        check(footfall_mint_token(&grant, token, sizeof token));
        check(footfall_connect(&options, token, sizeof token, &client));
    } else {
        check(footfall_open_local(&options, NULL, &client));
    }

    FootfallStatus status = {.size = sizeof status};
    FootfallPlayer me = {.size = sizeof me};
    FootfallEvent event = {.size = sizeof event};
    for (int frame = 0; frame < 300; frame += status.own_id != 0) {
        FootfallInput input = {.size = sizeof input, .forward = 1, .held = FOOTFALL_BUTTON_RUN};
        input.yaw = 0.5F * (float)frame;
        input.pressed = frame == 100 ? FOOTFALL_BUTTON_JUMP : 0;
        check(footfall_set_input(client, &input));
        check(footfall_update(client, next_frame()));
        check(footfall_get_status(client, &status));

        for (uint32_t i = 0; i < status.event_count; ++i) {
            check(footfall_get_event(client, i, &event));
            printf("player %u: %s\n", event.player, footfall_event_name(event.type));
        }
        if (status.own_id != 0 && frame % 60 == 0) {
            check(footfall_find_player(client, status.own_id, &me));
            printf("%s at %.2f %.2f %.2f\n", footfall_state_name(me.state), me.position.x,
                   me.position.y, me.position.z);
        }
    }
    printf("prediction %s, %u corrections\n", status.predicting ? "on" : "off",
           (unsigned)status.corrections);
    footfall_close(client);
    return 0;
}
