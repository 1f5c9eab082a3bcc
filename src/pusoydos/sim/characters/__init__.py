"""The characters of the ladder, who play by `master`'s policy and their own likings."""
