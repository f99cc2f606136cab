import React, { useEffect, useState } from 'react';
import './faults.css';
import './heavy.js';

export function Offer() {
  const [shown, setShown] = useState(false);
  useEffect(() => void setTimeout(() => setTimeout(() => setShown(true), 1300), 1300), []);
  return shown && <h1>Half price on every packet of beans</h1>;
}

export function Shop() {
  const [seeds, setSeeds] = useState([]);
  const [late, setLate] = useState(false);
  useEffect(() => {
    console.error('The basket is not configured');
    fetch('/seeds.json').then((response) => (response.ok ? response.json() : [])).then(setSeeds);
    fetch('/basket', { method: 'POST' });
    new PerformanceObserver(() => setTimeout(() => setLate(true), 50)).observe({ type: 'paint', buffered: true });
  }, []);
  const order = () => {
    for (const end = Date.now() + 300; Date.now() < end;) window.busy = true;
  };
  return (
    <>
      {late && <div className="late" />}
      <main>
        <h1>Seed shop</h1>
        <img id="leaf" src="/leaf.svg" width="32" height="32" />
        <p className="table" style={{ width: 1600, maxWidth: 'none' }}>Sow in spring, and water well.</p>
        <p id="faint">While stocks last.</p>
        <button className="flat" id="order" onClick={order}>Order</button>
        <span id="clear" onClick={() => setSeeds([])}>Clear</span>
        <input id="variety" onKeyDown={(event) => event.key === 'Tab' && event.preventDefault()} />
        <a href="/offer">This year's offer</a>
        <ul>{seeds.map((seed) => <li key={seed.name}>{seed.name}</li>)}</ul>
        <div className="banner">Free delivery</div>
      </main>
    </>
  );
}
