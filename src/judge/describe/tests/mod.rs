mod bounds;
mod evidence;
