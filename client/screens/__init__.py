"""The full-screen interface. A screen is an async function that draws a layer and reads input."""
