# frozen_string_literal: true

# Liquid parses and renders a shop's page. The argument says which of the two is timed, or `both`.
require "liquid"

SECTIONS = 6
SECTION = <<~LIQUID
  <section>
    <h2>{{ shop.name | upcase | escape }}, aisle NUMBER</h2>
    {% assign total = 0 %}
    {% for product in products %}
      {% assign total = total | plus: product.cents %}
      {% capture address %}/products/{{ product.title | downcase | replace: " ", "-" }}{% endcapture %}
      <article class="{% cycle 'odd', 'even' %}{% if forloop.first %} first{% endif %}">
        <a href="{{ address }}">{{ product.title | escape }}</a> {{ product.text | strip_html | truncatewords: 8 }}
        {% case product.stock %}{% when 0 %}Sold out{% when 1 %}The last one{% else %}{{ product.stock }} left{% endcase %}
        {% unless product.tags == empty %}{{ product.tags | sort | join: ", " }}{% endunless %}
        {% if product.cents > 500 and product.stock > 0 %}{{ product.cents | times: 9 | divided_by: 10 }}{% endif %}
      </article>
    {% endfor %}
    <p>Total {{ total }}</p>
  </section>
LIQUID
SOURCE = Array.new(SECTIONS) { |number| SECTION.sub("NUMBER", number.to_s) }.join.freeze
PRODUCTS = Array.new(12) do |index|
  {"title" => "Signal Lamp #{index}", "cents" => 100 * index, "stock" => index % 4, "tags" => %w[red brass oil].first(index % 4), "text" => "<b>Bright</b> and sturdy. " * 5}
end

def parse
  Liquid::Template.parse(SOURCE, error_mode: :strict).tap { |template| raise "the template is cut short" if template.root.nodelist.size < 4 * SECTIONS }
end

def render(template)
  page = template.render!("shop" => {"name" => "Lamps & Flags"}, "products" => PRODUCTS)
  raise "the page is wrong: #{page[0, 200]}" unless page.scan("Total 6600").size == SECTIONS && page.include?("/products/signal-lamp-11")
end

template = parse
case ARGV.fetch(0)
when "parse" then run_benchmark { template = parse }
when "render" then run_benchmark { render(template) }
when "both" then run_benchmark { render(parse) }
end
render(template)
