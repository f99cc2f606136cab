import React, { useEffect, useState } from 'react';

export const Offer = () => <h1>Half price on every packet of beans</h1>;

export function Shop() {
  const [seeds, setSeeds] = useState();
  const [failed, setFailed] = useState(false);
  const [ordered, setOrdered] = useState(0);
  useEffect(() => {
    fetch('/seeds.json').then((response) => (response.ok ? response.json() : Promise.reject())).then(setSeeds, () => setFailed(true));
  }, []);
  return (
    <main>
      <div className="banner" />
      <h1>Seed shop</h1>
      <img src="/leaf.svg" alt="A leaf" width="32" height="32" />
      <p className="table">Sow in spring, and water well. Ordered: {ordered}</p>
      <label>Variety <input name="variety" /></label>
      <button className="action" id="order" onClick={() => setOrdered(ordered + 1)}>Order</button>
      {failed ? <p role="alert">The seeds could not be loaded.</p> : !seeds && <progress aria-label="Loading" />}
      {seeds?.length === 0 && <p>No seeds yet.</p>}
      <ul>{seeds?.map((seed) => <li key={seed.name}>{seed.name}</li>)}</ul>
    </main>
  );
}
