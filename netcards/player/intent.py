from netcards.player.role import Role as Role
