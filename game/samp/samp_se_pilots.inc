// Who is at a plane's controls, and their HUD.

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
    for (new i = 0; i < HUD_VALUES; i++) HudValues[playerid][i] = 0;
    HudValues[playerid][HUD_ALTITUDE] = HudValues[playerid][HUD_HEADING] = NONE;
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

// Made of numbers and our own words alone.
ShowHud(playerid)
{
    new values[HUD_VALUES];
    values = HudValues[playerid];
    new mode = values[HUD_MODE], text[HUD_LENGTH], altitude[16] = "hold", heading[16];
    new climb[24], waypoint[16], tenths = values[HUD_CLIMB] < 0 ? -values[HUD_CLIMB] : values[HUD_CLIMB];
    if (mode == MODE_ON && Since(Pilots[playerid][SteeredTime]) > LINK_LOST_MS) mode = MODE_WAITING;
    if (Since(Pilots[playerid][AnswerTime]) > LINK_LOST_MS) mode = MODE_NO_LINK;
    if (values[HUD_ALTITUDE] != NONE) format(altitude, sizeof altitude, "%d m", values[HUD_ALTITUDE]);
    if (values[HUD_HEADING] != NONE) format(heading, sizeof heading, " %03d", values[HUD_HEADING]);
    else if (!values[HUD_WAYPOINT]) heading = " hold";
    if (values[HUD_WAYPOINT]) format(waypoint, sizeof waypoint, " WP %d", values[HUD_WAYPOINT]);
    if (values[HUD_VERTICAL] == VERTICAL_SPEED)
    {
        if (values[HUD_CLIMB] < 0) format(climb, sizeof climb, " VS -%d.%d", tenths / 10, tenths % 10);
        else format(climb, sizeof climb, " VS %d.%d", tenths / 10, tenths % 10);
    }

    format(text, sizeof text, "AP %s~n~~w~%s %s%s~n~%s%s%s%s", ModeNames[mode],
        VerticalNames[values[HUD_VERTICAL]], altitude, climb,
        LateralNames[values[HUD_LATERAL]], heading, waypoint, Notices[values[HUD_NOTICE]]);
    if (HudText[playerid][0] && !strcmp(text, HudText[playerid])) return;
    HudText[playerid] = text;
    PlayerTextDrawSetString(playerid, Pilots[playerid][Hud], text);
}
