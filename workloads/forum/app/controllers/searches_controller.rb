# Shows the posts that match a query.
class SearchesController < ApplicationController
  def show
    @search = Search.new(params[:q].to_s)
  end
end
