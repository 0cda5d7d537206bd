// The game's end of samp_se_autopilot, for SA-MP 0.3.7 and open.mp. It samples planes, sends
// the samples to the bridge, and applies the answers. All control is in ROS.
//
// A command acts once, and only while it is fresh. So if anything at all fails, the writes
// stop and the pilot has the plane.

#define FILTERSCRIPT
#tryinclude <open.mp>
#if !defined _INC_open_mp
    #include <a_samp>
    #include <a_http>
    #define KEY: _:
    #define PLAYER_STATE: _:
    #define TEXT_DRAW_FONT: _:
#endif
#include "samp_se_wire.inc"

// A reply lands on the heap, a cell to a character, and SA-MP does not check that it fits.
#pragma dynamic 131072

#define TOGGLE_KEY KEY_YES // Y; the fire key would shoot
#define SECRET_FILE "samp_se_secret.txt"
#define ADDRESS_FILE "samp_se_address.txt"

const TICK_MS = 25;      // SA-MP's timers run late, which makes this the sync period
const FRESH_MS = 400;    // how long after its sample a command may act
const LINK_LOST_MS = 500;
const GIVE_UP_MS = 1000; // on a request: SA-MP itself never would
const HEARTBEAT_MS = 1000;
const CHAT_WAIT_MS = 3000;
const MAX_IN_FLIGHT = 2;
const PILOT_BYTES = 700; // the most that one pilot adds to a request
const KEY_DIGITS = 32;
const MAX_ARGUMENT = 100;
const NONE = -1;

enum { MODE_OFF, MODE_WAITING, MODE_ON, MODE_NO_AUTOPILOT, MODE_NO_LINK }
new const ModeNames[][] = { "~w~OFF", "~y~WAIT", "~g~ON", "~r~NO ROS", "~r~NO LINK" };
enum { VERTICAL_ALTITUDE, VERTICAL_SPEED, VERTICAL_ROUTE, VERTICAL_GLIDE_SLOPE }
new const VerticalNames[][] = { "ALT", "ALT", "VNAV", "GS" };
new const LateralNames[][] = { "HDG", "TRK", "RTE", "CIRCLE", "LOC", "DOWNWIND" };
new const Notices[][] = { "", "~n~~r~LOW SPEED", "~n~~y~FLOOR", "~n~~y~CEILING", "~n~~y~PILOT" };
new const Verbs[][] = { "ap", "alt", "hdg", "turb", "vs", "trk", "route", "ils", "floor", "gust", "law" };
const VERB_ENGAGE = 0;

enum PilotData
{
    Vehicle,      // 0 unless they are at a plane's controls
    Boarding,
    LeftBoarding, // one that the bridge has yet to hear the end of
    bool:HasNewSample,
    SampleTime,
    ReportTime,
    AnswerTime,   // when the bridge last spoke of them
    SteeredTime,  // of the sample whose command was last applied
    HudSequence,
    PlayerText:Hud
}
new Pilots[MAX_PLAYERS][PilotData];

// In the order of an H record.
enum { HUD_MODE, HUD_ALTITUDE, HUD_HEADING, HUD_VERTICAL, HUD_LATERAL, HUD_CLIMB, HUD_WAYPOINT, HUD_NOTICE, HUD_VALUES }
const HUD_LENGTH = 128;
new HudValues[MAX_PLAYERS][HUD_VALUES], HudText[MAX_PLAYERS][HUD_LENGTH];

// Each verb's last command is repeated until the bridge answers it.
new ChatId[MAX_PLAYERS][sizeof Verbs], ChatTime[MAX_PLAYERS][sizeof Verbs];
new ChatArgument[MAX_PLAYERS][sizeof Verbs][MAX_ARGUMENT + 1];

new Url[128] = "127.0.0.1:7790", GameKey[KEY_DIGITS + 1], BridgeKey[KEY_DIGITS + 1];
new Session, Sequence, Serial, NextPlayer, SentTime, Timer, LastFailure;
new InFlight[MAX_IN_FLIGHT], InFlightTime[MAX_IN_FLIGHT];

// Variables, since SA-MP's own includes do not take these as const.
new TickCallback[] = "SampSeTick", ReplyCallback[] = "SampSeReply", FirstHudText[] = "AP";

forward SampSeTick();
forward SampSeReply(sequence, code, const reply[]);

// The counter wraps, so times are only ever subtracted. One that has jumped back reads as old.
Since(time)
{
    new elapsed = GetTickCount() - time;
    return elapsed < 0 ? cellmax : elapsed;
}

#include "samp_se_pilots.inc"
#include "samp_se_chat.inc"
#include "samp_se_request.inc"
#include "samp_se_reply.inc"

public OnFilterScriptInit()
{
    new secret[128];
    if (ReadWord(SECRET_FILE, secret) != 2 * KEY_DIGITS)
    {
        print("samp_se_autopilot: copy " SECRET_FILE " from the bridge to scriptfiles, and reload");
        return 1;
    }
    strmid(GameKey, secret, 0, KEY_DIGITS);
    strmid(BridgeKey, secret, KEY_DIGITS, 2 * KEY_DIGITS);
    ReadWord(ADDRESS_FILE, Url);
    if (strfind(Url, "http://") == 0) strdel(Url, 0, 7); // SA-MP takes no scheme
    if (strfind(Url, "/") < 0) strcat(Url, "/");
    Session = gettime() ^ (GetTickCount() << 8);
    SentTime = GetTickCount() - HEARTBEAT_MS;
    Timer = SetTimer(TickCallback, TICK_MS, true);
    return 1;
}

public OnFilterScriptExit()
{
    KillTimer(Timer);
    for (new playerid = 0; playerid < MAX_PLAYERS; playerid++) Leave(playerid);
    return 1;
}

// A file's first line, in lower case and with no spaces or byte order mark. Returns its length.
ReadWord(const name[], word[], size = sizeof word)
{
    new line[160], length = 0, File:file = fopen(name, io_read);
    if (!file) return 0;
    fread(file, line);
    fclose(file);
    for (new i = 0; line[i] && length < size - 2; i++)
    {
        if ('A' <= line[i] <= 'Z') line[i] += 'a' - 'A';
        if ('!' <= line[i] <= '~') word[length++] = line[i];
    }
    if (length) word[length] = '\0';
    return length;
}

public SampSeTick()
{
    for (new playerid = 0; playerid < MAX_PLAYERS; playerid++)
    {
        if (!Pilots[playerid][Vehicle]) continue;
        ShowHud(playerid);
        for (new verb = 0; verb < sizeof Verbs; verb++)
        {
            if (!ChatId[playerid][verb] || Since(ChatTime[playerid][verb]) < CHAT_WAIT_MS) continue;
            ChatId[playerid][verb] = 0;
            Tell(playerid, "The autopilot does not answer");
        }
    }
    // One request carries everyone, unless there are too many for it.
    for (new slot = 0; slot < MAX_IN_FLIGHT; slot++)
    {
        if (InFlight[slot] && Since(InFlightTime[slot]) < GIVE_UP_MS) continue;
        if (SendRequest(slot)) break;
    }
}
