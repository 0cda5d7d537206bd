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
const PILOT_BYTES = 520; // the most that one pilot adds to a request
const KEY_DIGITS = 32;
const MAX_ARGUMENT = 24;
const NONE = -1;

enum { MODE_OFF, MODE_WAITING, MODE_ON, MODE_NO_AUTOPILOT, MODE_NO_LINK }
new const ModeNames[][] = { "~w~OFF", "~y~WAIT", "~g~ON", "~r~NO ROS", "~r~NO LINK" };
new const Verbs[][] = { "ap", "alt", "hdg", "turb" };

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
    HudMode,
    HudAltitude,
    HudHeading,
    PlayerText:Hud
}
new Pilots[MAX_PLAYERS][PilotData];
new HudText[MAX_PLAYERS][64];

// Each verb's last command is repeated until the bridge answers it.
new ChatId[MAX_PLAYERS][sizeof Verbs], ChatTime[MAX_PLAYERS][sizeof Verbs];
new ChatArgument[MAX_PLAYERS][sizeof Verbs][MAX_ARGUMENT + 1];

new Url[128] = "127.0.0.1:7790", GameKey[KEY_DIGITS + 1], BridgeKey[KEY_DIGITS + 1];
new Session, Sequence, Serial, NextPlayer, SentTime, Timer, LastFailure;
new InFlight[MAX_IN_FLIGHT], InFlightTime[MAX_IN_FLIGHT];

// Variables, since SA-MP's own includes do not take these as const.
new TickCallback[] = "SampSeTick", ReplyCallback[] = "SampSeReply", FirstHudText[] = "AP";

forward bool:SendRequest(slot);
forward bool:AreFinite(Float:x, Float:y, Float:z);
forward SampSeTick();
forward SampSeReply(sequence, code, const reply[]);

// The counter wraps, so times are only ever subtracted. One that has jumped back reads as old.
Since(time)
{
    new elapsed = GetTickCount() - time;
    return elapsed < 0 ? cellmax : elapsed;
}

// ---- Set-up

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

// ---- Who is flying

// The plane whose controls they are at, or 0.
PlaneOf(playerid)
{
    if (GetPlayerState(playerid) != PLAYER_STATE_DRIVER) return 0;
    new vehicleid = GetPlayerVehicleID(playerid);
    switch (GetVehicleModel(vehicleid))
    {
        case 460, 476, 511, 512, 513, 519, 520, 553, 577, 592, 593: return vehicleid;
    }
    return 0;
}

public OnPlayerUpdate(playerid)
{
    new vehicleid = GameKey[0] ? PlaneOf(playerid) : 0;
    if (vehicleid != Pilots[playerid][Vehicle])
    {
        Leave(playerid);
        if (vehicleid) Board(playerid, vehicleid);
    }
    // The getters hold this packet until the next, so only its time has to be kept.
    Pilots[playerid][SampleTime] = GetTickCount();
    Pilots[playerid][HasNewSample] = true;
    return 1;
}

public OnPlayerStateChange(playerid, PLAYER_STATE:newstate, PLAYER_STATE:oldstate)
{
    if (oldstate == PLAYER_STATE_DRIVER) Leave(playerid);
    return 1;
}

public OnPlayerDisconnect(playerid, reason)
{
    Leave(playerid);
    return 1;
}

Board(playerid, vehicleid)
{
    Pilots[playerid][Vehicle] = vehicleid;
    Pilots[playerid][Boarding] = ++Serial;
    Pilots[playerid][AnswerTime] = Pilots[playerid][SteeredTime] = GetTickCount() - 1;
    Pilots[playerid][HudMode] = MODE_OFF;
    Pilots[playerid][HudAltitude] = Pilots[playerid][HudHeading] = NONE;
    for (new verb = 0; verb < sizeof Verbs; verb++) ChatId[playerid][verb] = 0;

    new PlayerText:hud = CreatePlayerTextDraw(playerid, 500.0, 360.0, FirstHudText);
    Pilots[playerid][Hud] = hud;
    PlayerTextDrawFont(playerid, hud, TEXT_DRAW_FONT:1);
    PlayerTextDrawLetterSize(playerid, hud, 0.25, 1.2);
    PlayerTextDrawSetOutline(playerid, hud, 1);
    PlayerTextDrawShow(playerid, hud);
    HudText[playerid][0] = '\0';
}

Leave(playerid)
{
    if (!Pilots[playerid][Vehicle]) return;
    Pilots[playerid][Vehicle] = 0;
    Pilots[playerid][LeftBoarding] = Pilots[playerid][Boarding];
    PlayerTextDrawDestroy(playerid, Pilots[playerid][Hud]);
}

// ---- What the pilot asks for

public OnPlayerKeyStateChange(playerid, KEY:newkeys, KEY:oldkeys)
{
    if (Pilots[playerid][Vehicle] && (newkeys & TOGGLE_KEY) && !(oldkeys & TOGGLE_KEY))
    {
        Ask(playerid, 0, "");
    }
    return 1;
}

public OnPlayerCommandText(playerid, cmdtext[])
{
    for (new verb = 0; verb < sizeof Verbs; verb++)
    {
        new end = 1 + strlen(Verbs[verb]);
        if (strlen(cmdtext) < end || strcmp(cmdtext[1], Verbs[verb], true, end - 1)) continue;
        if (cmdtext[end] != '\0' && cmdtext[end] != ' ') continue;
        while (cmdtext[end] == ' ') end++;

        if (!Pilots[playerid][Vehicle]) Tell(playerid, "Refused: you are not flying a plane");
        else if (strlen(cmdtext[end]) > MAX_ARGUMENT) Tell(playerid, "Refused: that is too long");
        else Ask(playerid, verb, cmdtext[end]);
        return 1;
    }
    return 0;
}

Ask(playerid, verb, const argument[])
{
    ChatId[playerid][verb] = ++Serial;
    ChatTime[playerid][verb] = GetTickCount();
    ChatArgument[playerid][verb][0] = '\0';
    strcat(ChatArgument[playerid][verb], argument, MAX_ARGUMENT + 1);
}

Tell(playerid, const message[])
{
    SendClientMessage(playerid, 0x9FD8FFFF, message);
}

// ---- To the bridge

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

// False if some pilots did not fit. They go first in the next request.
bool:SendRequest(slot)
{
    RequestLength = 0;
    PutText("samp-se 1 ");
    PutText(GameKey);
    PutCell(Session);
    PutCell(Sequence + 1);
    new headerLength = RequestLength, players = 0;
    for (; players < MAX_PLAYERS && RequestLength + PILOT_BYTES < MAX_REQUEST; players++)
    {
        PutPilot(NextPlayer);
        NextPlayer = (NextPlayer + 1) % MAX_PLAYERS;
    }
    if (RequestLength == headerLength && Since(SentTime) < HEARTBEAT_MS) return true;

    PutText("\nend\n");
    InFlight[slot] = ++Sequence;
    InFlightTime[slot] = SentTime = GetTickCount();
    HTTP(Sequence, HTTP_POST, Url, Request, ReplyCallback);
    return players == MAX_PLAYERS;
}

PutSeat(const kind[], playerid, boarding)
{
    PutText(kind);
    PutCell(playerid);
    PutCell(boarding);
}

PutPilot(playerid)
{
    if (Pilots[playerid][LeftBoarding]) PutSeat("\nL", playerid, Pilots[playerid][LeftBoarding]);
    Pilots[playerid][LeftBoarding] = 0;
    if (!Pilots[playerid][Vehicle]) return;

    new boarding = Pilots[playerid][Boarding], start = RequestLength;
    if (Pilots[playerid][HasNewSample] && Since(Pilots[playerid][SampleTime]) < FRESH_MS)
    {
        PutSeat("\nP", playerid, boarding);
        PutSample(playerid, Pilots[playerid][Vehicle]);
    }
    else if (Since(Pilots[playerid][ReportTime]) > LINK_LOST_MS / 2)
    {
        PutSeat("\nS", playerid, boarding); // paused: the getters would repeat themselves
    }
    Pilots[playerid][HasNewSample] = false;
    for (new verb = 0; verb < sizeof Verbs; verb++)
    {
        if (!ChatId[playerid][verb]) continue;
        PutSeat("\nC", playerid, boarding);
        PutCell(ChatId[playerid][verb]);
        PutText(" ");
        PutText(Verbs[verb]);
        PutPlayersText(ChatArgument[playerid][verb]);
    }
    if (RequestLength > start) Pilots[playerid][ReportTime] = GetTickCount();
}

PutSample(playerid, vehicleid)
{
    new Float:values[10], KEY:keys, upDown, leftRight, gear = NONE;
    GetVehiclePos(vehicleid, values[0], values[1], values[2]);
    GetVehicleRotationQuat(vehicleid, values[3], values[4], values[5], values[6]);
    GetVehicleVelocity(vehicleid, values[7], values[8], values[9]);
    GetPlayerKeys(playerid, keys, upDown, leftRight);
    #if defined _INC_open_mp
        gear = _:GetVehicleLandingGearState(vehicleid);
    #endif

    PutCell(Pilots[playerid][SampleTime]);
    PutCell(GetVehicleModel(vehicleid));
    for (new i = 0; i < sizeof values; i++) PutCell(_:values[i]);
    PutCell(_:keys);
    PutCell(upDown);
    PutCell(leftRight);
    PutCell(gear);
}

// ---- From the bridge

public SampSeReply(sequence, code, const reply[])
{
    for (new slot = 0; slot < MAX_IN_FLIGHT; slot++)
    {
        if (InFlight[slot] == sequence) InFlight[slot] = 0;
    }
    if (code != 200)
    {
        // Codes below 100 mean different things on the two servers.
        if (code != LastFailure) printf("samp_se_autopilot: no link to %s (code %d)", Url, code);
        LastFailure = code;
        return;
    }
    LastFailure = 0;

    new at = 0, session, echoed, length = strlen(reply);
    if (!TakeText(reply, at, "samp-se 1 ") || !TakeText(reply, at, BridgeKey)) return;
    if (!TakeCell(reply, at, session) || !TakeCell(reply, at, echoed)) return;
    if (session != Session || echoed != sequence || strcmp(reply[length - 5], "\nend\n")) return;
    while (TakeLineEnd(reply, at) && reply[at]) ReadLine(reply, at, sequence);
}

ReadLine(const reply[], &at, sequence)
{
    new kind = reply[at++], playerid, boarding;
    if (!TakeCell(reply, at, playerid) || !TakeCell(reply, at, boarding)) return;
    if (!(0 <= playerid < MAX_PLAYERS) || !Pilots[playerid][Vehicle]) return;
    // A write goes to whatever the player drives by then, so check that it is the same flight.
    if (boarding != Pilots[playerid][Boarding] || PlaneOf(playerid) != Pilots[playerid][Vehicle]) return;

    Pilots[playerid][AnswerTime] = GetTickCount();
    switch (kind)
    {
        case 'R': ReadRates(playerid, reply, at);
        case 'V': ReadNudge(playerid, reply, at);
        case 'H': ReadHud(playerid, reply, at, sequence);
        case 'M': ReadMessage(playerid, reply, at);
    }
}

ReadRates(playerid, const reply[], &at)
{
    new time, Float:rates[3];
    if (!TakeCell(reply, at, time) || !TakeVector(reply, at, rates, 0.2)) return;
    if (Since(time) > FRESH_MS || Since(time) >= Since(Pilots[playerid][SteeredTime])) return;
    Pilots[playerid][SteeredTime] = time;

    // To the world frame, by the newest attitude. The server gives that one's conjugate.
    new vehicleid = Pilots[playerid][Vehicle], Float:w, Float:x, Float:y, Float:z;
    GetVehicleRotationQuat(vehicleid, w, x, y, z);
    new Float:tx = 2.0 * (z * rates[1] - y * rates[2]);
    new Float:ty = 2.0 * (x * rates[2] - z * rates[0]);
    new Float:tz = 2.0 * (y * rates[0] - x * rates[1]);
    new Float:east = rates[0] + w * tx + z * ty - y * tz;
    new Float:north = rates[1] + w * ty + x * tz - z * tx;
    new Float:up = rates[2] + w * tz + y * tx - x * ty;
    if (AreFinite(east, north, up)) SetVehicleAngularVelocity(vehicleid, east, north, up);
}

// A nudge acts only beside the rates that it came with.
ReadNudge(playerid, const reply[], &at)
{
    new time, Float:nudge[3], Float:x, Float:y, Float:z;
    if (!TakeCell(reply, at, time) || !TakeVector(reply, at, nudge, 0.2)) return;
    if (Since(time) > FRESH_MS || time != Pilots[playerid][SteeredTime]) return;
    GetVehicleVelocity(Pilots[playerid][Vehicle], x, y, z);
    if (!AreFinite(x, y, z)) return;
    SetVehicleVelocity(Pilots[playerid][Vehicle], x + nudge[0], y + nudge[1], z + nudge[2]);
}

bool:AreFinite(Float:x, Float:y, Float:z)
{
    return (_:(x + y + z) & 0x7F800000) != 0x7F800000;
}

ReadHud(playerid, const reply[], &at, sequence)
{
    new mode, altitude, heading;
    if (!TakeCell(reply, at, mode) || !TakeCell(reply, at, altitude)) return;
    if (!TakeCell(reply, at, heading) || !(0 <= mode < MODE_NO_LINK)) return;
    if (sequence < Pilots[playerid][HudSequence]) return;
    Pilots[playerid][HudSequence] = sequence;
    Pilots[playerid][HudMode] = mode;
    Pilots[playerid][HudAltitude] = altitude;
    Pilots[playerid][HudHeading] = heading;
}

ReadMessage(playerid, const reply[], &at)
{
    new id, message[144];
    if (!TakeCell(reply, at, id)) return;
    new bool:awaited = id == 0; // 0 is news, and not an answer
    for (new verb = 0; verb < sizeof Verbs; verb++)
    {
        if (ChatId[playerid][verb] != id) continue;
        ChatId[playerid][verb] = 0;
        awaited = true;
    }
    TakeMessage(reply, at, message);
    if (awaited) Tell(playerid, message);
}

// Made of numbers and our own words alone.
ShowHud(playerid)
{
    new mode = Pilots[playerid][HudMode], text[64], altitude[16] = "hold", heading[16] = "hold";
    if (Since(Pilots[playerid][AnswerTime]) > LINK_LOST_MS) mode = MODE_NO_LINK;
    else if (mode == MODE_ON && Since(Pilots[playerid][SteeredTime]) > LINK_LOST_MS) mode = MODE_WAITING;
    if (Pilots[playerid][HudAltitude] != NONE) format(altitude, sizeof altitude, "%d m", Pilots[playerid][HudAltitude]);
    if (Pilots[playerid][HudHeading] != NONE) format(heading, sizeof heading, "%03d", Pilots[playerid][HudHeading]);

    format(text, sizeof text, "AP %s~n~~w~ALT %s~n~HDG %s", ModeNames[mode], altitude, heading);
    if (HudText[playerid][0] && !strcmp(text, HudText[playerid])) return;
    HudText[playerid] = text;
    PlayerTextDrawSetString(playerid, Pilots[playerid][Hud], text);
}
